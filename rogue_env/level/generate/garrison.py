"""Posts enemies in the rooms' slots."""

import math
from random import Random
from typing import NamedTuple

from .canvas import EMPTY, Canvas
from .dial import Roster, between
from .draft import Draft

SAFE_RADIUS = 13  # tiles around the start: further than any enemy sees
_PATROL = 6  # tiles, at most
_DOORSTEP = 2  # columns at each side of a room on which no one patrols
_DRONE_SWING = 3


class Post(NamedTuple):
    slot: str
    cell: int
    columns: range  # of its room


def garrison(
    draft: Draft, posts: list[Post], start: int, roster: Roster, difficulty: float, random: Random
) -> int:
    """Returns how many. With no choice of walkers all must die, so each is metal, or has metal
    behind it."""
    canvas, draw, to_clear = draft.canvas, random.random, not roster.walkers
    # Walkers tend to come first: the rest are harder to read.
    posts = sorted(posts, key=lambda post: draw() + 0.35 * (post.slot not in "eE"))
    wanted, posted = round(between(roster.size, difficulty)), 0
    for post in posts:
        if posted == wanted:
            break
        luck = draw()
        beat = _beat(canvas, post)
        if canvas.chars[post.cell] != EMPTY or (to_clear and not _is_fair_game(canvas, post, beat)):
            continue
        ends = map(canvas.point, (beat[0], beat[-1]))
        if min(math.dist(end, canvas.point(start)) for end in ends) < SAFE_RADIUS:
            continue
        posted += 1
        if post.slot not in "eE":
            draft.put(post.slot, [post.cell])
            continue
        if to_clear:
            kind = "thug" if post.slot == "E" else "robocop"
        else:
            kind = next(
                k for k, odds, start in roster.walkers if luck < odds and difficulty >= start
            )
        at = draft.mark(beat[:1])
        draft.add("enemy", at=at, kind=kind, path=draft.mark(beat[-1:]) if beat[1:] else at)
    return posted


def _is_fair_game(canvas: Canvas, post: Post, beat: range) -> bool:
    """Whether it can be shot from a floor nearby, with the round coming back."""
    if post.slot != "d":
        return post.slot in "eE"
    grounds = (canvas.chars[cell :: canvas.stride].lstrip(b".")[:1] for cell in beat)
    return all(ground and ground != b"^" for ground in grounds)


def _beat(canvas: Canvas, post: Post) -> range:
    """The cells that an enemy moves along. A walker keeps to its own room."""
    if post.slot not in "eE":
        swing = _DRONE_SWING * (post.slot == "d")
        return range(post.cell - swing, post.cell + swing + 1)
    chars, stride, inside = canvas.chars, canvas.stride, post.columns[_DOORSTEP:-_DOORSTEP]

    def is_free(cell: int) -> bool:
        return cell % stride in inside and chars[cell] == EMPTY and chars[cell + stride] in b"#M="

    first = last = post.cell
    for _ in range(_PATROL // 2):
        first -= is_free(first - 1)
        last += is_free(last + 1)
    return range(first, last + 1)
