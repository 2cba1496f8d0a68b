"""Scoring a policy on the tasks, and data sets for offline learning."""
