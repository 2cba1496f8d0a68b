"""All prediction: goals and routes, shots, threats, rehearsed moves, and proofs."""
