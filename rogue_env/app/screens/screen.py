"""A screen: one layer of the application's stack, which can call on the application."""

from ..layer import Layer
from ..shell import App


class Screen(Layer):
    def __init__(self, app: App) -> None:
        super().__init__()
        self.app = app
