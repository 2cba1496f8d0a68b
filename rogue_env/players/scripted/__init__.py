"""Players that follow rules of thumb, with perfect hands."""
