"""The pictures of the scenes that are played between levels."""
