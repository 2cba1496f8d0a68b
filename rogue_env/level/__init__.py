"""Level files: their format, the tuning table, and the generators."""
