const STYLE = getComputedStyle(document.documentElement);
const colour = (name) => STYLE.getPropertyValue("--" + name).trim() || name;

// A canvas that shows part of a level, and can be panned and zoomed. Places are in tiles.
class Viewport {
  static CLOSEST = 64; // pixels to a tile
  static MARGIN = 26; // pixels, for the rulers

  constructor(canvas, level, paint) {
    Object.assign(this, { canvas, level, paint, width: 0, height: 0, x: 0, y: 0, scale: 0, steered: false });
    this.picture = canvas.querySelector("img");
    this.pen = canvas.getContext("2d");
    this.onPan = this.onZoom = this.onFirstSize = () => {};
    this.picture.addEventListener("load", () => this.redraw());
    new ResizeObserver(() => this.resize()).observe(canvas);
  }

  get widest() {
    const room = 2 * Viewport.MARGIN;
    const scale = Math.min((this.width - room) / this.level.width, (this.height - room) / this.level.height);
    return Math.max(0.01, Math.min(scale, 44));
  }

  resize() {
    const first = !this.width, whole = this.scale <= this.widest;
    this.width = this.canvas.clientWidth;
    this.height = this.canvas.clientHeight;
    this.canvas.width = this.width * devicePixelRatio;
    this.canvas.height = this.height * devicePixelRatio;
    this.look(this.x, this.y, whole ? 0 : this.scale);
    if (first) this.onFirstSize();
  }

  // Centre on a place, as nearly as the level's edges allow.
  look(x, y, scale = this.scale) {
    this.scale = Math.max(this.widest, Math.min(scale, Viewport.CLOSEST));
    const within = (at, pixels, tiles) => {
      const half = (pixels / 2 - Viewport.MARGIN) / this.scale;
      const sky = this.scale > this.widest ? 2 : 0;
      return 2 * half >= tiles + sky - 1e-6 ? tiles / 2 : Math.max(half - sky, Math.min(at, tiles - half));
    };
    this.x = within(x, this.width, this.level.width);
    this.y = within(y, this.height, this.level.height);
    this.redraw();
  }

  // Move just enough to keep a place in the middle part of the view.
  follow(x, y) {
    const near = (at, centre, pixels) => {
      const slack = pixels / this.scale / 4;
      return Math.max(at - slack, Math.min(centre, at + slack));
    };
    this.look(near(x, this.x, this.width), near(y, this.y, this.height));
  }

  // Centre on these places, drawing back from the scale `closest` as far as it takes to see them all.
  frameAll(places, closest) {
    const spans = [0, 1].map((axis) => places.map((place) => place[axis])).map((all) => [Math.min(...all), Math.max(...all)]);
    const rooms = [this.width - 100, this.height - 90]; // the rest is for rulers and labels
    const scales = spans.map(([low, high], axis) => rooms[axis] / (high - low + 1e-6));
    this.look(...spans.map(([low, high]) => (low + high) / 2), Math.min(closest, ...scales));
  }

  zoom(factor, left = this.width / 2, top = this.height / 2) {
    this.hold(this.toTiles(left, top), left, top, this.scale * factor);
  }

  // Go to a scale, with a place under a given pixel.
  hold([x, y], left, top, wanted) {
    this.onZoom();
    const scale = Math.max(this.widest, Math.min(wanted, Viewport.CLOSEST));
    this.look(x - (left - this.width / 2) / scale, y - (top - this.height / 2) / scale, scale);
  }

  pan(right, down) {
    this.onPan();
    this.look(this.x + right / this.scale, this.y + down / this.scale);
  }

  toPixels(x, y) {
    return [this.width / 2 + (x - this.x) * this.scale, this.height / 2 + (y - this.y) * this.scale];
  }

  toTiles(left, top) {
    return [this.x + (left - this.width / 2) / this.scale, this.y + (top - this.height / 2) / this.scale];
  }

  redraw() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      const { pen, level, scale } = this;
      pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
      pen.clearRect(0, 0, this.width, this.height);
      pen.imageSmoothingQuality = "high";
      const [left, top] = this.toPixels(0, 0);
      pen.fillStyle = colour("air");
      pen.fillRect(left, 0, level.width * scale, top + level.height * scale); // the sky is open
      pen.globalAlpha = 0.72; // so that the overlays stand out
      pen.drawImage(this.picture, left, top, level.width * scale, level.height * scale);
      pen.globalAlpha = 1;
      this.paint();
      this.drawRulers();
      this.drawInset();
    });
  }

  drawRulers() {
    const { pen, level } = this;
    const every = [2, 5, 10, 20, 50, 100, 500, 2000].find((step) => step * this.scale >= 55) ?? 10000;
    Object.assign(pen, { fillStyle: "#04050bcc", font: "10px system-ui", textAlign: "center", textBaseline: "middle" });
    pen.fillRect(0, 0, this.width, 14);
    pen.fillRect(0, 14, 22, this.height);
    pen.fillStyle = "#9aa2c0";
    for (let x = 0; x <= level.width; x += every) {
      const left = this.toPixels(x, 0)[0];
      if (left > 12 && left < this.width - 12) pen.fillText(x, left, 8);
    }
    for (let y = 0; y <= level.height; y += every) {
      const top = this.toPixels(0, y)[1];
      if (top > 20 && top < this.height - 6) pen.fillText(y, 11, top);
    }
  }

  // The whole level in a corner, while the view shows only part of it and no replay steers it.
  inset() {
    const { width, height } = this.level;
    if (this.steered || this.scale < 1.3 * this.widest) return null;
    const long = width > height;
    const scale = Math.min((long ? 0.3 * this.width : 50) / width, (long ? 44 : 0.4 * this.height) / height);
    return { scale, left: this.width - width * scale - 8, top: this.height - height * scale - 8 };
  }

  drawInset() {
    const { pen, level } = this, inset = this.inset();
    if (!inset) return;
    const { left, top, scale } = inset, box = [left, top, level.width * scale, level.height * scale];
    Object.assign(pen, { fillStyle: "#2a3154", strokeStyle: "#5cc8ff", lineWidth: 1.5 });
    pen.fillRect(left - 2, top - 2, box[2] + 4, box[3] + 4);
    pen.drawImage(this.picture, ...box);
    const [x, y] = this.toTiles(0, 0).map((at) => Math.max(0, at));
    const [toX, toY] = this.toTiles(this.width, this.height);
    pen.strokeRect(left + x * scale, top + y * scale, (Math.min(toX, level.width) - x) * scale, (Math.min(toY, level.height) - y) * scale);
  }
}
