// Plays a replay's film on the map: the player, the rounds, the magazine and what happens.
class Playback {
  static TICK_RATE = {{ TICK_RATE }};
  static LEAD_IN = 3 * Playback.TICK_RATE; // before the moment that a finding is about
  static MOST_PIPS = 8;
  static BEATS = {
    fired: ["ring", "rounds"], lost: ["diamond", "wasted"], gain: ["disc", "backstops"],
    kill: ["square", "spots"], hit: ["ring", "hits"], death: ["disc", "deaths"],
  };

  constructor(bar, brush) {
    Object.assign(this, { bar, brush, view: brush.view, film: null, tick: 0 });
    this.slider = bar.querySelector("input");
    this.toggle = bar.querySelector(".toggle");
    this.slider.addEventListener("input", () => {
      this.following = true;
      this.run(false);
      this.seek(Number(this.slider.value));
    });
    this.toggle.addEventListener("click", () => {
      this.following = true;
      if (this.tick >= this.film.ticks) this.seek(this.opening);
      this.run(!this.running);
    });
  }

  static async read(address) {
    const bytes = Uint8Array.from(atob(address.split(",")[1]), (letter) => letter.charCodeAt(0));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  }

  get opening() {
    return Math.max(0, this.film.moment - Playback.LEAD_IN);
  }

  open(film, claim) {
    Object.assign(this, { film, following: true, framing: film.in_sight.length > 0, closest: this.view.scale });
    this.slider.max = film.ticks;
    this.bar.querySelector(".caption").textContent = claim;
    this.bar.querySelector(".story").textContent = film.story;
    this.bar.querySelector(".magazine").hidden = !film.magazine;
    this.bar.hidden = false;
    this.seek(this.opening);
    this.run(true);
  }

  close() {
    this.run(false);
    this.film = null;
    this.bar.hidden = true;
    this.view.redraw();
  }

  run(running) {
    cancelAnimationFrame(this.frame);
    this.running = running;
    this.toggle.textContent = running ? "Pause" : this.tick >= this.film?.ticks ? "Again" : "Play";
    let before;
    const advance = (now) => {
      const seconds = Math.min(0.25, (now - (before ?? now)) / 1000);
      before = now;
      this.seek(this.tick + seconds * Playback.TICK_RATE * this.bar.querySelector("select").value);
      if (this.tick < this.film.ticks) this.frame = requestAnimationFrame(advance);
      else this.run(false);
    };
    if (running) this.frame = requestAnimationFrame(advance);
  }

  seek(tick) {
    const { film, view } = this, seconds = (ticks) => (ticks / Playback.TICK_RATE).toFixed(1);
    this.tick = this.slider.value = Math.min(tick, film.ticks);
    if (!this.running) this.run(false); // for the button's word
    this.bar.querySelector("output").value = `${seconds(this.tick)} / ${seconds(film.ticks)} s`;
    this.countRounds();
    const player = placeAt(film.path, this.tick);
    if (this.following && this.framing && this.tick >= this.opening) view.frameAll([player, ...film.in_sight], this.closest);
    else if (this.following) view.follow(...player);
    view.redraw();
  }

  countRounds() {
    const { magazine, stock } = this.film, meter = this.bar.querySelector(".magazine");
    const held = stock.reduce((sum, [tick, change]) => sum + (tick <= this.tick ? change : 0), magazine);
    const pips = magazine <= Playback.MOST_PIPS ? Array.from({ length: magazine }, (_, at) => (at < held ? "full" : "")) : [];
    meter.firstElementChild.replaceChildren(...pips.map((className) => Object.assign(document.createElement("i"), { className })));
    meter.lastElementChild.textContent = held ? `${held} of ${magazine} in the magazine` : "Magazine empty";
    meter.classList.toggle("bad", !held);
  }

  draw() {
    if (!this.film) return;
    const { brush, film, tick } = this, second = Playback.TICK_RATE, floor = this.view.level.height - 0.3;
    brush.line(trail(film.path, 0, tick), "spots", 1.25, 0.4);
    brush.line(trail(film.path, tick - second, tick), "spots", 2.5, 0.8);
    for (const round of film.rounds) this.drawRound(round);
    const past = film.beats.filter(([at]) => at <= tick);
    for (const [at, x, y, kind] of past) {
      const [shape, name] = Playback.BEATS[kind];
      brush.mark(shape, x, Math.min(y, floor), 5, name, kind === "lost" || tick - at < 2 * second ? 1 : 0.35);
    }
    brush.mark("disc", ...placeAt(film.path, tick), Math.max(5, 0.35 * this.view.scale), "spots", 1);
    // The end of a round that the finding blames keeps its label.
    const ends = film.rounds.filter((round) => round.blamed).map((round) => round.flight.at(-1)[0]);
    const told = past.filter((beat, place) => (beat[3] === "lost" && ends.includes(beat[0])) || (place >= past.length - 2 && tick - beat[0] < 1.5 * second));
    for (const [, x, y, kind, words] of told.reverse()) brush.flag(words, x, Math.min(y, floor), -26, Playback.BEATS[kind][1]);
  }

  drawRound({ flight, blamed, ends }) {
    const { brush, tick } = this, since = tick - flight.at(-1)[0];
    if (tick < flight[0][0]) return;
    const alpha = blamed ? 1 : 0.6 * Math.min(1, 1 - since / (2 * Playback.TICK_RATE));
    if (alpha > 0) brush.line(trail(flight, 0, tick), "rounds", blamed ? 2.5 : 1.5, alpha);
    if (since < 0 || !ends) brush.mark("disc", ...placeAt(flight, tick), Math.max(3.5, 0.2 * this.view.scale), "rounds", 1);
  }
}
