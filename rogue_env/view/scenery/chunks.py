"""The terrain's picture, painted a chunk at a time as the camera comes near."""

from collections import OrderedDict
from collections.abc import Iterator
from copy import copy
from functools import lru_cache

import pygame

from rogue_env.level.model import Level

from ..camera import HEIGHT, TILE, WIDTH, Camera
from ..palette import Colour
from .masonry import SHADE_REACH
from .painter import SIDE, Chunk, paint_chunk
from .props import DISTRICT, PlacedProp, furnish, prop_art
from .site import Holes, Site
from .themes import freed, theme_named

_KEPT = 160  # chunks, of 64 KB each
# The view and its surroundings, in which chunks are painted ahead, one a frame.
_AHEAD = pygame.Rect(0, 0, WIDTH, HEIGHT).inflate(192, 192)
_PROP_TICKS = 24  # for each frame of an animated prop: under three changes a second
_PER_DISTRICT = DISTRICT * TILE // SIDE

Key = tuple[int, int]


class Chunks:
    def __init__(self, level: Level, free: bool) -> None:
        self.theme = freed(theme_named(level.theme)) if free else theme_named(level.theme)
        self.site: Site = chunks_of(level, False).site if free else Site(level)
        self._whole = self.site  # without holes, which must not move the props
        self._holes: list[pygame.Rect] = []
        self._painted: OrderedDict[Key, Chunk] = OrderedDict()
        self._props: dict[Key, list[PlacedProp]] = {}
        for prop in self.theme.props:  # now, and not in the frame that first shows it
            prop_art(self.theme, prop.name, prop.place == "buried")

    def draw(
        self,
        surface: pygame.Surface,
        camera: Camera,
        clock: int,
        watched: float,
        trim: Colour | None = None,
    ) -> None:
        """Eyes turn to the column `watched`. `trim` lights the solids' faces in that colour."""
        shift, keys = (-camera.left, -camera.top), list(_keys(surface.get_clip(), camera))
        if self._painted.keys() >= set(keys):
            self._work_ahead(camera)
        chunks = list(map(self._chunk, keys))
        surface.fblits([(chunk.picture, chunk.area.move(shift)) for chunk in chunks])
        for chunk in chunks:
            for art, rect, _, watches in chunk.animated:
                frame = (clock // _PROP_TICKS + rect.x // TILE) % len(art.frames)
                if watches:
                    aside = watched - rect.centerx / TILE
                    frame = 0 if abs(aside) < 2 else 1 if aside < 0 else 3
                surface.blit(art.frames[frame], rect.move(shift))
            if trim:
                for face in chunk.faces:
                    if face.y:  # not the roof, which lies behind the HUD
                        pygame.draw.rect(surface, trim, face.move(shift))

    def take_over(self, old: "Chunks", overlap_from: int) -> None:
        """Keep what is painted of a level whose end, from that column, is this one's start."""
        shift = -overlap_from * TILE

        def moved(props: list[PlacedProp]) -> list[PlacedProp]:
            return [prop._replace(rect=prop.rect.move(shift, 0)) for prop in props]

        for (x, y), props in old._props.items():
            if (x := x - overlap_from // DISTRICT) >= 0:
                self._props[x, y] = moved(props)
        for (x, y), (picture, area, animated, faces) in old._painted.items():
            if (x := x + shift // SIDE) >= 0:
                faces = [face.move(shift, 0) for face in faces]
                self._painted[x, y] = Chunk(picture, area.move(shift, 0), moved(animated), faces)

    def without(self, holes: Holes) -> "Chunks":
        """The same with tiles erased. It keeps what is painted away from them."""
        holed = copy(self)
        holed.site = self.site.without(holes)
        holed._holes = [pygame.Rect(col * TILE, row * TILE, TILE, TILE) for col, row in holes]
        shade = 2 * SHADE_REACH * TILE
        holed._painted = OrderedDict(
            (key, chunk)
            for key, chunk in self._painted.items()
            if chunk.area.inflate(2 * shade, 2 * shade).collidelist(holed._holes) < 0
        )
        return holed

    def _work_ahead(self, camera: Camera) -> None:
        """One job: furnish a district, or paint a chunk."""
        if key := next((key for key in _keys(_AHEAD, camera) if key not in self._painted), None):
            if _district(key) in self._props:
                self._chunk(key)
            else:
                self._furnished(_district(key))

    def _furnished(self, district: Key) -> list[PlacedProp]:
        if district not in self._props:
            self._props[district] = furnish(self._whole, self.theme, district)
        return self._props[district]

    def _chunk(self, key: Key) -> Chunk:
        painted = self._painted
        if key not in painted:
            props = self._furnished(_district(key))
            props = [prop for prop in props if prop.rect.inflate(2, 2).collidelist(self._holes) < 0]
            painted[key] = paint_chunk(self.site, self.theme, key, props)
            if len(painted) > _KEPT:
                painted.popitem(last=False)
        painted.move_to_end(key)
        return painted[key]


@lru_cache(maxsize=4)
def chunks_of(level: Level, free: bool) -> Chunks:
    """Kept from one attempt to the next."""
    return Chunks(level, free)


@lru_cache(maxsize=2)
def holed_chunks_of(level: Level, free: bool, holes: Holes) -> Chunks:
    return chunks_of(level, free).without(holes)


def _district(key: Key) -> Key:
    return key[0] // _PER_DISTRICT, key[1] // _PER_DISTRICT


def _keys(part: pygame.Rect, camera: Camera) -> Iterator[Key]:
    """Of the chunks behind a part of the screen."""
    area = part.move(camera.left, camera.top)
    for y in range(area.top // SIDE, (area.bottom - 1) // SIDE + 1):
        for x in range(area.left // SIDE, (area.right - 1) // SIDE + 1):
            yield x, y
