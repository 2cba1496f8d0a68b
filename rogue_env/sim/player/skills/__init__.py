"""Each skill that a level can grant has a module of its name here, with a `SKILL`."""
