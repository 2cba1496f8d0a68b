const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

// What the playtest found, drawn over the level. `targets` is what the pointer can ask about.
class Overlays {
  static MARKS = [
    ["rounds", "fired", "ring", "lost round", "fired from here"],
    ["rounds", "lost", "diamond", "round", "lost here"],
    ["stops", "stops", "square", "episode", "stopped here"],
    ["hits", "hits", "ring", "hit", ""],
    ["deaths", "deaths", "disc", "death", ""],
  ];

  constructor(brush, level, findings, { routeName, colours }) {
    Object.assign(this, { brush, view: brush.view, level, findings, routeName, colours, targets: [], lines: [] });
    for (const path of level.players.flatMap((player) => player.paths)) {
      let x = 0, y = 0; // a path comes as moves, in tenths of a tile
      path.points = [];
      for (let at = 0; at < path.moves.length; at += 2) path.points.push([(x += path.moves[at]) / 10, (y += path.moves[at + 1]) / 10]);
    }
  }

  // `choice` has the layers that are on, the players and enemies to show, and the chosen finding.
  draw(choice) {
    const { brush, level } = this, { layers } = choice;
    this.targets = [];
    this.lines = [];
    if (layers.has("unreached")) {
      for (const [x, y] of level.unreached) brush.line([[x, y + 0.95], [x + 1, y + 0.95]], "unreached", 3);
    }
    if (layers.has("paths")) for (const player of choice.players) this.drawPaths(player, choice);
    if (layers.has("route")) {
      brush.line(level.route, "route", 1.5, choice.replaying ? 0.2 : 0.75, [5, 3]);
      this.lines.push({ points: level.route, title: this.routeName });
    }
    if (layers.has("rounds")) {
      for (const [, times, x, y, toX, toY] of choice.players.flatMap((player) => player.flights)) {
        brush.line([[x, y], [toX, toY]], "rounds", 1, Math.min(0.6, 0.1 + 0.05 * times));
      }
    }
    for (const [layer, ...kind] of Overlays.MARKS) if (layers.has(layer)) this.drawMarks(choice, layer, ...kind);
    for (const enemy of choice.enemies) this.drawBackstops(enemy, choice.enemies.length === 1);
    this.drawFindings(choice);
    if (level.is_section) brush.flag("section starts", ...level.start, 24, "accent");
  }

  drawPaths({ name, paths }, { players, replaying }) {
    const ink = this.colours.get(name), alpha = replaying ? 0.12 : players.length === 1 ? 0.7 : 0.45;
    for (const { points, episode, outcome } of paths) {
      this.brush.line(points, ink, 1.25, alpha);
      this.brush.mark("disc", ...points.at(-1), 3, ink, replaying ? 0.2 : 1);
      this.lines.push({ points, title: `Path of ${name}`, text: `Episode ${episode}: ${outcome}` });
    }
  }

  // Neighbours are pooled until they are a few pixels apart, so that a far view stays readable.
  pool(players, kind) {
    const cell = 2 ** Math.max(0, Math.ceil(Math.log2(18 / this.view.scale))), pools = new Map();
    for (const [name, cause, times, x, y] of players.flatMap((player) => player[kind].map((row) => [player.name, ...row]))) {
      const key = `${Math.floor(x / cell)},${Math.floor(y / cell)}`;
      if (!pools.has(key)) pools.set(key, { times: 0, x: 0, y: 0, causes: new Map(), whose: new Map() });
      const pool = pools.get(key);
      pool.times += times;
      pool.x += ((x - pool.x) * times) / pool.times;
      pool.y += ((y - pool.y) * times) / pool.times;
      pool.causes.set(cause, (pool.causes.get(cause) ?? 0) + times);
      pool.whose.set(name, (pool.whose.get(name) ?? 0) + times);
    }
    return [...pools.values()].sort((a, b) => b.times - a.times);
  }

  drawMarks(choice, layer, kind, shape, noun, phrase) {
    // Sizes are against all counted marks, so that one player can be compared with another.
    const most = Math.max(6, ...[this.level.players.filter((player) => player.is_counted), choice.players].map((some) => this.pool(some, kind)[0]?.times ?? 0));
    const largest = Math.max(11, Math.min(0.6 * this.view.scale, 16));
    for (const { x, y, times, causes, whose } of this.pool(choice.players, kind)) {
      const radius = Math.max(3, largest * Math.sqrt(times / most));
      this.brush.mark(shape, x, y, radius, layer, choice.replaying ? 0.15 : 0.85);
      const list = (counts) => [...counts].map(([name, share]) => (counts.size > 1 ? `${name} ${share}` : name)).join(", ");
      this.target(x, y, radius + 3, { title: `${counted(times, noun)} ${phrase}`.trim() + `: ${list(causes)}`, text: `Counted: ${list(whose)}` });
    }
  }

  drawBackstops(enemy, alone) {
    const { brush } = this, radius = Math.max(2.5, Math.min(0.28 * this.view.scale, 7));
    for (const [places, shape, name, lift, fate] of [
      [enemy.back, "disc", "backstops", 0.2, "comes back"],
      [enemy.lost, "wedge", "wasted", -0.2, "is lost"],
    ]) {
      for (const [x, y] of places) {
        if (alone) brush.line([[x, y], [enemy.x, enemy.y]], name, 1, 0.2);
        brush.mark(shape, x, alone ? y : y - lift, radius, name, 1);
        this.target(x, y, radius + 5, { text: `A shot from here at ${enemy.name} ${fate}.` });
      }
    }
  }

  drawFindings({ layers, chosen, replaying }) {
    const shown = this.findings.filter((finding) => finding !== chosen && !replaying && layers.has(finding.dataset.layer));
    for (const finding of this.findings.includes(chosen) ? [chosen, ...shown] : shown) {
      const { layer, badge } = finding.dataset, x = Number(finding.dataset.x), y = Number(finding.dataset.y);
      const about = { title: badge, text: finding.querySelector(".claim").textContent, finding };
      if (finding === chosen) this.brush.mark("ring", x, y, 0.7 * this.view.scale + 4, layer, 0.6);
      const flag = badge && this.brush.flag(badge, x, y, 16 + Math.min(this.view.scale, 24), layer);
      if (flag) this.targets.push({ ...about, left: flag.left, top: flag.top, radius: flag.half + 3 });
      else {
        this.brush.mark("disc", x, y, 4, layer, 1);
        this.target(x, y, 6, about);
      }
    }
  }

  target(x, y, radius, about) {
    const [left, top] = this.view.toPixels(x, y);
    this.targets.push({ ...about, left, top, radius });
  }

  // The marks within `slack` pixels of the pointer, the nearest first.
  at(left, top, slack) {
    const away = (target) => Math.hypot(target.left - left, target.top - top);
    return this.targets.filter((target) => away(target) <= target.radius + slack).sort((a, b) => away(a) - away(b));
  }

  lineAt(x, y, slack) {
    const away = ([ax, ay], [bx, by]) => {
      const along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2 || 1);
      const part = Math.max(0, Math.min(along, 1));
      return Math.hypot(ax + part * (bx - ax) - x, ay + part * (by - ay) - y);
    };
    const reach = (3 + slack) / this.view.scale;
    return this.lines.findLast(({ points }) => points.some((point, at) => at && away(points[at - 1], point) <= reach));
  }
}
