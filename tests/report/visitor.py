"""Uses a report's page as a person would: by what it shows, with no look into its script."""

import re
from pathlib import Path

_LAYOUT_FAULTS = (Path(__file__).parent / "layout_faults.js").read_text("utf-8")
_DRAWN = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
_PIXELS = """(canvas, [left, top, reach]) => [...canvas.getContext("2d")
    .getImageData(left - reach, top - reach, 2 * reach + 1, 2 * reach + 1).data]"""


class Visitor:
    """Places on the map are in tiles, and are found by the coordinates that its tip gives."""

    def __init__(self, page):
        self.page = page
        self.canvas = page.locator("canvas").first
        self.tip = page.locator(".tip").first
        self._origin = self._scale = None

    def wait_for_drawing(self):
        self.page.evaluate(_DRAWN)

    def layout_faults(self):
        return self.page.evaluate(_LAYOUT_FAULTS)

    def survey(self):
        """Learns what part of the level is in view. Returns the pixels to a tile."""
        self.canvas.scroll_into_view_if_needed()
        self.wait_for_drawing()
        self._box = box = self.canvas.bounding_box()
        left, right, top = round(box["x"]) + 4, round(box["x"] + box["width"]) - 4, box["y"] + 4
        (x, y), (far_x, _) = (self._place_under(at, round(top)) for at in (left, right))
        self._scale = (right - left) / (far_x - x)
        self._origin = left - x * self._scale, round(top) - y * self._scale
        self.page.mouse.move(0, 0)
        return self._scale

    def _place_under(self, left, top):
        self.page.mouse.move(left, top)
        return map(float, re.findall(r"\((-?[\d.]+), (-?[\d.]+)\)", self.tip.inner_text())[-1])

    def pixel(self, x, y):
        return self._origin[0] + x * self._scale, self._origin[1] + y * self._scale

    def sees(self, x, y):
        (left, top), box = self.pixel(x, y), self._box
        return 22 < left - box["x"] < box["width"] and 14 < top - box["y"] < box["height"]

    def colours_at(self, x, y, reach=2):
        self.wait_for_drawing()
        left, top = self.pixel(x, y)
        place = [round(left - self._box["x"]), round(top - self._box["y"]), reach]
        values = self.canvas.evaluate(_PIXELS, place)
        return [tuple(values[at : at + 3]) for at in range(0, len(values), 4)]

    def brightness_at(self, x, y):
        return max(map(max, self.colours_at(x, y)))

    def point_at(self, x, y):
        self.page.mouse.move(*self.pixel(x, y))
        return self.tip.inner_text()

    def play(self, words):
        self.page.locator(".finding > button", has_text=words).first.click()
        self.page.locator(".playback").first.wait_for()

    def wind_to(self, tick):
        slider = self.page.get_by_label("Time").first
        slider.fill(str(min(tick, int(slider.get_attribute("max")))))

    def pinch(self, start, end):
        """Two fingers about the middle of the map, `start` and then `end` pixels apart."""
        x, y = self._box["x"] + self._box["width"] / 2, self._box["y"] + self._box["height"] / 2
        touch = self.page.context.new_cdp_session(self.page)
        for kind, gap in ("Start", start), ("Move", (start + end) / 2), ("Move", end), ("End", 0):
            points = [{"x": x + side * gap / 2, "y": y} for side in (-1, 1) if gap]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
