"""A simulated person who has never seen the level."""
