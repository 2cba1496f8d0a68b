"""Levels that are drawn in Tiled or LDtk."""
