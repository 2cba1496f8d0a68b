"""Overclock, the endless mode."""
