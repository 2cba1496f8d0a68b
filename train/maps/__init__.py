"""Writes maps for Tiled and LDtk, and reads those of other games."""
