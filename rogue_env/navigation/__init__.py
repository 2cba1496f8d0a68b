"""Where one can stand, and the ways from one such place to another."""
