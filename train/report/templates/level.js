// Joins one level's controls and findings to its map.
function wire(body) {
  const one = (selector) => body.querySelector(selector), all = (selector) => [...body.querySelectorAll(selector)];
  const onClick = (selector, act) => all(selector).forEach((element) => element.addEventListener("click", () => act(element)));
  const map = one(".map"), finder = one(".finder"), boxes = all(".layers input");
  const level = JSON.parse(one("script").textContent), placed = all(".finding[data-layer]");
  const CLOSE = 24, LEGIBLE = 4; // pixels to a tile
  let chosen = null; // the finding
  let picked = null; // what a click asked about: entries for the tip, and a thing or a place
  let hovered = null, pointed = null;

  const view = new Viewport(one("canvas"), level, paint), brush = new Brush(view);
  const colours = new Map(all(".whose [data-colour]").map((option) => [level.players[option.value].name, option.dataset.colour]));
  const overlays = new Overlays(brush, level, placed, { routeName: map.dataset.route, colours });
  const things = new Things(brush, level, all(".key img")), playback = new Playback(one(".playback"), brush);
  const tip = new Tip(one(".tip"), view), pinning = new Pinning(body, map);
  const placeOf = (finding) => (finding?.dataset.layer ? [Number(finding.dataset.x), Number(finding.dataset.y)] : level.start);
  const reveal = () => map.scrollIntoView({ block: "nearest" });

  function paint() {
    const layers = new Set(boxes.filter((box) => box.checked).map((box) => box.value));
    const players = one(".whose").value ? [level.players[one(".whose").value]] : level.players.filter((player) => player.is_counted);
    const own = level.backstops.filter((enemy) => enemy.name === picked?.thing?.name && !playback.film);
    const enemies = own.length || !layers.has("backstops") ? own : level.backstops;
    view.steered = Boolean(playback.film) && playback.following;
    things.arrange(playback.film, playback.tick);
    things.draw(picked?.thing);
    overlays.draw({ layers, players, enemies, chosen, replaying: Boolean(playback.film) });
    playback.draw();
    if (pointed) brush.flag("here", ...pointed, 30, "accent");
    brush.finish();
    one(".paths-key").hidden = !layers.has("paths") || Boolean(playback.film);
    all(".paths-key .player").forEach((name, at) => (name.hidden = !(players.includes(level.players[at]) && level.players[at].paths.length)));
    one(".hint").hidden = layers.has("paths") || Boolean(playback.film);
    tell();
  }

  // All that there is to say of a point of the canvas, the most particular first.
  function whatIsAt([left, top], slack) {
    const [x, y] = view.toTiles(left, top), marks = overlays.at(left, top, slack), standing = things.at(x, y, slack);
    const found = [...marks.filter((mark) => mark.finding).slice(0, 1), ...standing.slice(0, 2), ...marks.filter((mark) => !mark.finding)];
    const behind = standing.length ? [] : [found.length ? null : overlays.lineAt(x, y, slack), things.terrainAt(x, y)];
    return [...found.slice(0, 3), ...behind.filter(Boolean)];
  }

  function withPlace(entries, pixels) {
    const [x, y] = view.toTiles(...pixels);
    return entries[0]?.thing ? entries : [...entries, { text: `(${x.toFixed(1)}, ${y.toFixed(1)})` }];
  }

  function tell() {
    const entries = hovered ? whatIsAt(hovered, 0) : [];
    view.canvas.style.cursor = entries.some((entry) => entry.finding || entry.thing) ? "pointer" : "";
    if (hovered && (entries.length || !picked)) tip.show(withPlace(entries, hovered), ...hovered);
    else if (picked) tip.show(picked.entries, ...view.toPixels(...(picked.thing ? Things.centre(picked.thing.now) : picked.place)));
    else tip.show(null);
  }

  function pick(entries, place) {
    const thing = entries?.find((entry) => entry.thing)?.thing;
    picked = entries && { entries, place, thing };
    finder.value = thing ? level.things.indexOf(thing) : "";
    view.redraw();
  }

  function tap(pixels, slack) {
    const entries = whatIsAt(pixels, slack), finding = entries[0]?.finding;
    if (finding) choose(finding);
    else pick(entries.length ? withPlace(entries, pixels) : null, view.toTiles(...pixels));
  }

  function find(thing) {
    if (thing) goTo(...Things.centre(thing.box));
    pick(thing && [Things.about(thing)]);
  }

  // The whole level, unless it would be too small to read: then the first finding that is on show.
  function overview() {
    const shown = placed.find((finding) => boxes.some((box) => box.checked && box.value === finding.dataset.layer));
    view.look(...placeOf(shown), view.widest < LEGIBLE ? 10 : 0);
  }

  function unchoose() {
    chosen?.classList.remove("chosen");
    chosen = null;
    pick(null);
    playback.close();
  }

  function goTo(x, y) {
    unchoose();
    view.look(x, y, Math.max(view.scale, CLOSE));
    reveal();
  }

  async function choose(finding) {
    goTo(...placeOf(finding));
    chosen = finding;
    finding.classList.add("chosen");
    const claim = finding.querySelector(".claim").textContent;
    if (!finding.dataset.film) return pick([{ text: claim }], placeOf(finding));
    const film = await Playback.read(finding.dataset.film);
    if (chosen !== finding) return;
    playback.open(film, claim);
    reveal(); // the map has grown by the replay's controls
    if (finding.contains(document.activeElement)) pinning.uncover(finding);
  }

  view.onFirstSize = overview;
  view.onPan = () => (playback.following = false);
  view.onZoom = () => (playback.framing = false);
  listenToGestures(view, {
    tap,
    hover(pixels) {
      hovered = pixels;
      tell();
    },
    escape: () => (picked ? pick(null) : view.canvas.blur()),
  });

  things.fill(finder);
  finder.addEventListener("change", () => find(level.things[finder.value]));
  one(".whose").addEventListener("change", (event) => {
    const paths = boxes.find((box) => box.value === "paths");
    if (paths && event.target.value) paths.checked = true;
  });
  one(".layers").addEventListener("change", () => view.redraw());
  one(".pin input").addEventListener("change", (event) => {
    map.classList.toggle("pinned", event.target.checked);
    reveal();
  });
  // The key lies over the page, so it does not stay open.
  body.addEventListener("focusin", ({ target }) => one(".key").contains(target) || (one(".key").open = false));
  onClick("[data-zoom]", (button) => view.zoom(Number(button.dataset.zoom)));
  onClick(".fit", () => view.zoom(0));
  onClick(".close", unchoose);
  onClick(".finding > button", (button) => choose(button.parentElement));
  onClick("[data-enemy]", (button) => find(level.things.find((thing) => thing.name === button.dataset.enemy)));
  onClick("[data-layers]", (button) => {
    for (const box of boxes) box.checked = button.dataset.layers.split(" ").includes(box.value);
    unchoose();
    overview();
    reveal();
  });
  for (const part of all("[data-place]")) {
    const place = part.dataset.place.split(",").map(Number);
    const point = (at) => {
      pointed = at;
      view.redraw();
    };
    part.addEventListener("pointerenter", () => point(place));
    part.addEventListener("pointerleave", () => point(null));
    part.addEventListener("click", () => goTo(...place));
  }
}

document.querySelectorAll(".level .body").forEach(wire);
