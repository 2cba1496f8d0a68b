"""The player's movement and skills."""
