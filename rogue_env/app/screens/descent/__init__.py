"""The screens of a Descent."""
