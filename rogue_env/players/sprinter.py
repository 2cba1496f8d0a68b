"""The public name of Overclock's bot."""

from .scripted.sprinter import Sprinter

__all__ = ["Sprinter"]
