"""How things move and meet: box sweeps, rays and rigid bodies."""
