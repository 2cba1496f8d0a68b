"""A game with a renderer that hears every step."""

import numpy as np
import pygame

from rogue_env.view.renderer import Renderer
from tests.arena import Game

BELOW_HUD = np.s_[:, 46:]
PAST_THE_TITLE = 140


class Watched(Game):
    def __init__(self, drawing, rest="", **arguments):
        if "\n" not in drawing:
            drawing += "\n" + "#" * len(drawing)
        super().__init__(drawing, rest, **arguments)
        self.renderer = Renderer()
        self.renderer.draw(self.world)

    def step(self, buttons=""):
        super().step(buttons)
        self.renderer.hear(self.world, self.world.events)

    def picture(self, **arguments):
        return pygame.surfarray.array3d(self.renderer.draw(self.world, **arguments))

    def count(self, colour, area=BELOW_HUD, **arguments):
        return int((self.picture(**arguments)[area] == colour).all(axis=2).sum())

    @property
    def presentation(self):
        return self.renderer._presentation

    def linger(self, ticks):
        for _ in range(ticks):
            self.renderer.linger(self.world)
        return self
