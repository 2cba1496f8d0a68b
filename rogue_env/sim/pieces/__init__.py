"""What stands on a map, other than terrain and enemies. Each piece answers for itself."""
