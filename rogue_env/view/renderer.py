"""The full 480x270 picture of a world. It reads the state and its events, and changes neither."""

from collections.abc import Sequence
from itertools import dropwhile

import pygame

from rogue_env.level.corridor import LENGTH
from rogue_env.level.track import Point
from rogue_env.level.units import ticks
from rogue_env.sim.endless.overclock import Overclock
from rogue_env.sim.events import Event, GatePassed, Killed
from rogue_env.sim.world import World

from .camera import HEIGHT, SIZE, TILE, Camera
from .downfall import HELD_TICKS, Downfall
from .figures.aim import aiming, draw_aim
from .figures.alarm import draw_beacons, tint_room
from .figures.alt_fires import draw_alt_fire
from .figures.antimatter import draw_holes
from .figures.arena import draw_arena
from .figures.effects import Effects
from .figures.enemies import draw_enemies, enemy_picture, in_view
from .figures.fixtures import Fixtures
from .figures.marks import Marks
from .figures.operative import Operative, draw_decoy, draw_ghost
from .figures.ordnance import draw_rounds, draw_shots
from .figures.telegraphs import Sight, draw_telegraphs
from .light import light_edges
from .options import Options
from .overlay.boards import Boards
from .overlay.captions import Captions
from .overlay.hud import draw_hud
from .overlay.markers import Markers
from .overlay.prompts import draw_offer
from .palette import VIOLET, health_colour, mix
from .scenery import corridor
from .scenery.chunks import chunks_of
from .scenery.district import WAVE_TICKS, District
from .scenery.skyline import draw_skyline
from .scenery.weather import draw_drift

__all__ = ["SIZE", "Renderer"]

_THREAT_RANGE = 12  # tiles off screen from which a cone or a beam can reach into view
_SLOW_TINT = 150, 130, 235


class Renderer:
    def __init__(self) -> None:
        self.options = Options()
        self._presentation: Presentation | None = None
        # Kept, because SDL packs the skyline anew for each new surface that it is drawn on.
        self._canvas = pygame.Surface(SIZE)

    def hear(self, world: World, events: Sequence[Event]) -> None:
        """After every step, of however many ticks. Events already heard are passed over."""
        self._presentation_of(world).hear(world, events)

    def linger(self, world: World) -> None:
        """One more tick of animation, once the episode has ended."""
        self._presentation_of(world).linger(world)

    def take_hit_stop(self) -> int:
        """The ticks for which to pause, asked for since the last call."""
        return self._presentation.take_hit_stop() if self._presentation else 0

    def draw(self, world: World, ghost: World | None = None, hud: bool = True) -> pygame.Surface:
        """A new surface each time. `ghost` is another world, of which only the player is shown."""
        presentation, surface = self._presentation_of(world), self._canvas
        presentation.hear(world, ())
        presentation.draw(surface, world, ghost, hud)
        return surface.copy()

    def point_at(self, world: World, pixel: tuple[int, int]) -> Point:
        """The point of the level that a pixel of the picture shows."""
        return self._presentation_of(world).point_at(pixel)

    def _presentation_of(self, world: World) -> "Presentation":
        """A new one for a new, restored or rewound world."""
        presentation = self._presentation
        if not (
            presentation
            and presentation.state is world.state
            and presentation.tick <= world.state.tick
        ):
            earlier, presentation = presentation, Presentation(world, self.options)
            if earlier and world.state.retries > earlier.state.retries:
                presentation.resume(world, earlier)
            self._presentation = presentation
        presentation.options = presentation.effects.options = self.options
        return presentation


class Presentation:
    """All that the picture remembers about one attempt."""

    def __init__(self, world: World, options: Options) -> None:
        self.state, self.options = world.state, options
        self._travelled = 0  # pixels, in earlier districts of Overclock
        self.tick = self._clock = world.state.tick
        self._heard = -1  # the tick of the last event
        self._health = float(world.state.player.health)
        self._focus = 0.0  # how far a held slowing of time has tinted the scenery
        self._camera = Camera(world)
        self._downfall: Downfall | None = None
        self._enter(world)

    def _enter(self, world: World) -> None:
        self._level = world.whole_level
        self._chunks = chunks_of(self._level, False)
        self._district, self._marks = District(self._level), Marks(self._chunks.site)
        self.effects = Effects(self.options, self._camera)
        self._operative, self._sight = Operative(world), Sight()
        self._fixtures = Fixtures(self._chunks.theme, self._camera)
        self.markers, self._captions, self.boards = Markers(world), Captions(world), Boards()
        self.boards.follow(world)
        self._operative.follow(world, 6, self._clock, self.effects.particles)

    def resume(self, world: World, earlier: "Presentation") -> None:
        """The run has gone back to its checkpoint."""
        if earlier._level is self._level:
            self._marks.keep(earlier._marks, self.tick)
        self.effects.reappear(world)

    def hear(self, world: World, events: Sequence[Event]) -> None:
        if world.whole_level is not self._level:
            self._pass_gate(world)
            # Earlier events speak of the last district's enemies.
            events = list(dropwhile(lambda event: not isinstance(event, GatePassed), events))
        if self._downfall and world.state.tick > self.tick:
            self._downfall.pass_time(world.state.tick - self.tick)
        for event in [event for event in events if event.tick > self._heard]:
            self._heard = max(self._heard, event.tick)
            self.effects.hear(world, event)
            self._operative.hear(event)
            self._fixtures.hear(event)
            self._marks.hear(event)
            self.markers.hear(world, event)
            self.boards.hear(world, event)
            self._captions.hear(world, event)
            if isinstance(event, Killed) and event.kind == "pulse":
                self._stage_downfall(world, event)
        if elapsed := world.state.tick - self.tick:
            self.tick += elapsed
            self.effects.follow(world, elapsed)
            self.boards.follow(world)
            self.advance(world, elapsed)

    def point_at(self, pixel: tuple[int, int]) -> Point:
        return self._camera.point_at(*pixel)

    def take_hit_stop(self) -> int:
        stop, self.effects.hit_stop = self.effects.hit_stop, 0
        if self._downfall and stop == HELD_TICKS and not self._downfall.age:
            self._downfall.held = True
        return stop

    def linger(self, world: World) -> None:
        if self._downfall:
            self._downfall.pass_time(1)
        self.advance(world, 1)

    def _stage_downfall(self, world: World, death: Killed) -> None:
        body = enemy_picture(world, world.state.enemies[death.enemy], death.tick)
        floor = world.level.arena.floor.box[1] if world.level.arena else death.y
        self._downfall = Downfall(body, (death.x, min(death.y, floor)))
        self.effects.hit_stop = HELD_TICKS

    def _pass_gate(self, world: World) -> None:
        """Overclock has swapped in its next district, and moved the player back to the start."""
        chunks_of(world.whole_level, False).take_over(self._chunks, LENGTH)
        self._camera.shift(-LENGTH)
        self._travelled += LENGTH * TILE
        self._enter(world)

    def advance(self, world: World, elapsed: int) -> None:
        self._clock += elapsed
        self._camera.follow(world, elapsed, self._clock)
        self._operative.follow(world, elapsed, self._clock, self.effects.particles)
        is_slow = world.state.player.alt_fire == "slow" and world.state.outcome == "playing"
        self._focus = min(max(self._focus + elapsed * (1 if is_slow else -1) / 8, 0.0), 1.0)
        drained = elapsed * world.tuning.max_health / 80
        self._health = max(world.state.player.health, self._health - drained)

    def draw(self, surface: pygame.Surface, world: World, ghost: World | None, hud: bool) -> None:
        camera, clock, state = self._camera, self._clock, world.state
        downfall = self._downfall
        staged = downfall is not None and downfall.fills_the_screen
        hud = hud and not staged
        self._draw_scenery(surface, world)
        tint_room(surface, camera, world, clock, self.options.flash)
        self._marks.draw(surface, camera, world, clock)
        draw_holes(surface, camera, world, clock)
        enemies = in_view(world, camera, _THREAT_RANGE)
        self._sight.draw(surface, camera, world, enemies)
        self._fixtures.draw(surface, world, clock)
        draw_beacons(surface, camera, world, clock)
        draw_arena(surface, camera, world, clock)
        if downfall:
            downfall.dim_room(surface, camera)
        if hud and state.outcome == "playing":  # behind the actors, so that it hides no threat
            self.boards.draw(
                surface, camera, world, self.options, self._captions.banner_strips(clock)
            )
        draw_decoy(surface, camera, world, clock)
        draw_telegraphs(surface, camera, world, enemies, clock)
        draw_enemies(surface, camera, world, enemies, clock)
        if ghost:
            draw_ghost(surface, camera, ghost)
        if not staged:  # sparks would hang in the air
            self.effects.draw(surface, world, clock)
        aimed = aiming(world, self.options)
        if state.outcome == "playing" and not staged:
            draw_aim(surface, camera, world, self.options, clock)
            draw_alt_fire(surface, camera, world, aimed, clock)
        self._operative.draw(surface, camera, world, aimed, clock)
        draw_rounds(surface, camera, world, clock)
        draw_shots(surface, camera, world, clock)
        if hud:
            if isinstance(world, Overclock):
                corridor.draw_warning(surface, camera, world)
            self.markers.draw(surface, camera, world, clock)
            taken = draw_offer(surface, camera, world, self.options)
            self._captions.draw(surface, camera, clock, taken)
            draw_hud(surface, world, self.options, self._health)
        if downfall:
            downfall.draw(surface, self.options.is_paused)

    def _liberation(self, world: World) -> tuple[float, Point]:
        """How far the wave that frees the district has gone, from 0 to 1, and where it began."""
        state, fight = world.state, world.objectives.fight
        here = state.player.x, state.player.y
        if self._downfall:
            return self._downfall.freed, self._downfall.pit
        if fight and fight.is_met(state):
            return 1.0, here
        return (self._clock - state.tick) / WAVE_TICKS * (state.outcome == "won"), here

    def _draw_corridor(self, surface: pygame.Surface, world: Overclock) -> None:
        camera, clock, theme = self._camera, self._clock, self._chunks.theme
        left, rise = camera.left + self._travelled, world.level.height * TILE - camera.top - HEIGHT
        draw_skyline(surface, theme, left, rise, clock)
        trim = health_colour(world.state.player.health / world.tuning.max_health)
        self._chunks.draw(surface, camera, clock, world.state.player.x, trim)
        corridor.draw_wall_light(surface, camera, trim)
        corridor.draw_speed_lines(surface, camera, world, left)
        corridor.draw_gates(surface, camera, world, clock)
        corridor.draw_openings(surface, camera, world, clock)
        draw_drift(surface, theme, left, camera.top, clock)

    def _draw_scenery(self, surface: pygame.Surface, world: World) -> None:
        clock = self._clock
        if isinstance(world, Overclock):
            self._draw_corridor(surface, world)
        else:
            self._district.holes = world.state.holes
            self._district.draw(
                surface, self._camera, clock, world.state.player.x, *self._liberation(world)
            )
        remaining = world.state.meter.slow_until - clock
        strength = min(1.0, remaining / 20, (ticks(world.tuning.slow_time) - remaining) / 12)
        if (strength := max(strength, self._focus)) > 0:
            surface.fill(
                mix((255, 255, 255), _SLOW_TINT, strength), special_flags=pygame.BLEND_RGB_MULT
            )
            light_edges(surface, VIOLET, 0.5 * strength)
