"""Play beyond the navigation graph, by trying moves on copies of the world."""
