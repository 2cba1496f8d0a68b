"""What makes a player a simulated person: limits, and habits."""
