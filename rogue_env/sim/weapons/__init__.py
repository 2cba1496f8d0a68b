"""The gun, its barrels, and the life of a round."""
