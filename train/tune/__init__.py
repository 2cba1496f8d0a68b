"""Mends a level by small edits, each judged by a playtest."""
