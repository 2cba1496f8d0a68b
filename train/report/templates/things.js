// What stands on the map: where the level puts it, or where it is at some tick of a replay.
class Things {
  static ICON_TILES = {{ ICON_TILES }};
  static TILED = ["door", "platform", "plate", "crumbling floor"];
  static RINGED = ["switch", "plate", "hatch"]; // when flipped; the others fade

  constructor(brush, level, icons) {
    Object.assign(this, { brush, view: brush.view, level, all: level.things });
    this.icons = new Map(icons.map((image) => [image.dataset.icon, image]));
    for (const image of icons) image.addEventListener("load", () => this.view.redraw());
    this.arrange(null, 0);
  }

  static centre([left, top, right, bottom]) {
    return [(left + right) / 2, (top + bottom) / 2];
  }

  // Gives each thing its box `now`, and says whether it is `flipped`: taken, dead, open, gone or on.
  arrange(film, tick) {
    this.all.forEach((thing, place) => {
      const { moves = [], flips = [] } = film?.things[place] ?? {}, home = Things.centre(thing.box);
      const loop = film && thing.loop;
      const at = loop ? placeAt(loop, tick % loop.at(-1)[0]) : moves.length ? placeAt(moves, tick) : home;
      thing.now = thing.box.map((edge, side) => edge + at[side % 2] - home[side % 2]);
      thing.flipped = flips.filter((flip) => flip <= tick).length % 2 === 1;
      thing.absent = thing.waits && (!film || !film.things[place] || thing.flipped);
      thing.lit = film && thing.pulse && (Math.floor(tick) + thing.pulse[2]) % thing.pulse[1] < thing.pulse[0];
    });
  }

  draw(picked) {
    const { brush, view } = this, { pen, scale } = view;
    const [fromX, fromY] = view.toTiles(0, 0), [toX, toY] = view.toTiles(view.width, view.height);
    for (const thing of this.all) {
      const [left, top, right, bottom] = thing.now, icon = this.icons.get(thing.icon);
      if (thing.absent || right < fromX - 1 || left > toX + 1 || bottom < fromY - 1 || top > toY + 1) continue;
      pen.globalAlpha = thing.flipped && !Things.RINGED.includes(thing.group) ? 0.14 : 0.9;
      if (Things.TILED.includes(thing.group)) {
        for (let x = left; x < right - 0.01; x++) for (let y = top; y < bottom - 0.01; y++) pen.drawImage(icon, ...view.toPixels(x, y), scale, scale);
      } else if (icon) {
        const size = scale * (thing.group === "crate" ? 1 : Things.ICON_TILES), [x, y] = view.toPixels(...Things.centre(thing.now));
        pen.drawImage(icon, x - size / 2, y - size / 2, size, size);
      } else if (thing.group === "lock-in" && thing.flipped) {
        pen.globalAlpha = 0.12;
        pen.fillStyle = colour("deaths");
        pen.fillRect(...view.toPixels(left, top), (right - left) * scale, (bottom - top) * scale);
      } else if (thing.lit) {
        pen.fillStyle = colour("deaths");
        pen.fillRect(...view.toPixels(left, top), (right - left) * scale, (bottom - top) * scale);
      }
      pen.globalAlpha = 1;
      if (thing.flipped && icon && Things.RINGED.includes(thing.group)) brush.mark("ring", ...Things.centre(thing.now), 0.7 * scale, "backstops");
    }
    for (const thing of picked ? this.all : []) {
      if (thing === picked || picked.wired?.includes(thing.name)) brush.outline(thing.now, thing === picked ? "spots" : "warn");
    }
  }

  static about(thing) {
    const [x, y] = Things.centre(thing.box).map((at) => Number(at.toFixed(1)));
    return { title: `${thing.name} (${x}, ${y})`, text: thing.note, thing };
  }

  // Those within `slack` pixels of a place, the nearest first.
  at(x, y, slack) {
    const outside = ({ now: [left, top, right, bottom] }) => Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
    // A room is picked by its edge, or it would hide all that is in it.
    const inside = ({ group, now: [left, top, right, bottom] }) => (group === "lock-in" ? Math.min(x - left, right - x, y - top, bottom - y) : 0);
    const near = this.all.filter((thing) => !thing.absent && Math.max(outside(thing), inside(thing)) <= 0.1 + (3 + slack) / this.view.scale);
    return near.reverse().sort((a, b) => outside(a) - outside(b)).map(Things.about);
  }

  terrainAt(x, y) {
    const { rows, notes, pit } = this.level.terrain;
    if (x < 0 || x >= this.level.width || y < 0) return null;
    let end = 0;
    const code = rows[Math.floor(y)]?.find(([, length]) => x < (end += length))[0];
    const [title, text] = notes[code] ?? (code === 0 && y >= rows.length - 1 ? pit : []);
    return title && { title, text };
  }

  // Offers them all in a list, by which a keyboard can pick one.
  fill(select) {
    const groups = new Map(), inOrder = [...this.all.entries()].sort(([, a], [, b]) => a.name.localeCompare(b.name, "en", { numeric: true }));
    for (const [place, thing] of inOrder) {
      if (thing.waits) continue;
      const label = ["enemy", "door", "switch", "pickup"].includes(thing.group) ? thing.group : "other";
      if (!groups.has(label)) groups.set(label, Object.assign(document.createElement("optgroup"), { label }));
      groups.get(label).append(new Option(Things.about(thing).title, place));
    }
    for (const label of ["enemy", "door", "switch", "pickup", "other"]) if (groups.has(label)) select.append(groups.get(label));
  }
}
