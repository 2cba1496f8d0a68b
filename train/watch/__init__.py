"""Playtests a level each time that it is saved."""
