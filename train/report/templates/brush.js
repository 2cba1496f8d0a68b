// Shapes at places on a viewport. Their sizes are in pixels.
class Brush {
  constructor(view) {
    Object.assign(this, { view, pen: view.pen, flags: [] });
  }

  // `name` is that of a colour in the style sheet, or a colour.
  line(points, name, width, alpha = 1, dash = []) {
    const { pen } = this;
    pen.save();
    Object.assign(pen, { strokeStyle: colour(name), lineWidth: width, globalAlpha: alpha, lineJoin: "round" });
    pen.setLineDash(dash);
    pen.beginPath();
    for (const [x, y] of points) pen.lineTo(...this.view.toPixels(x, y));
    pen.stroke();
    pen.restore();
  }

  // A disc, a ring, a diamond, a square or a wedge: marks differ by shape as well as by colour.
  mark(shape, x, y, radius, name, alpha = 0.85) {
    const { pen } = this, [left, top] = this.view.toPixels(x, y);
    const corners = { diamond: [4, 0], square: [4, 0.5], wedge: [3, 0.75] }[shape];
    const hollow = shape === "ring" || shape === "square";
    pen.beginPath();
    if (!corners) pen.arc(left, top, radius, 0, 2 * Math.PI);
    for (let corner = 0; corners && corner < corners[0]; corner++) {
      const angle = (2 * Math.PI * (corner + corners[1])) / corners[0];
      pen.lineTo(left + 1.25 * radius * Math.cos(angle), top + 1.25 * radius * Math.sin(angle));
    }
    pen.closePath();
    Object.assign(pen, { fillStyle: colour(name), strokeStyle: colour(hollow ? name : "paper"), lineWidth: 2, globalAlpha: alpha });
    pen.stroke();
    pen.globalAlpha *= hollow ? 0.35 : 1;
    pen.fill();
    pen.globalAlpha = 1;
  }

  outline([left, top, right, bottom], name) {
    const gap = 0.1 + 2 / this.view.scale, [a, b, c, d] = [left - gap, top - gap, right + gap, bottom + gap];
    this.line([[a, b], [c, b], [c, d], [a, d], [a, b], [c, b]], name, 2);
  }

  // A label on a stalk, `lift` pixels above its place or as near to that as the other labels and
  // the view's edges leave room for. Returns its middle, or nothing if it is not drawn.
  flag(text, x, y, lift, name) {
    const { pen, view } = this, [foot, ground] = view.toPixels(x, y);
    if (foot < 0 || foot > view.width || ground < 0 || ground > view.height + 40) return null;
    Object.assign(pen, { font: "bold 11px system-ui", textAlign: "center", textBaseline: "middle" });
    const half = Math.max(9, pen.measureText(text).width / 2 + 5), away = 20 * Math.sign(lift);
    const lifts = [lift, lift + away, lift + 2 * away, -lift, -lift - away, -lift - 2 * away];
    const spot = [0, 1, -1, 2, -2]
      .flatMap((side) => lifts.map((up) => ({ left: Math.max(half + 23, Math.min(foot + 32 * side, view.width - half - 2)), top: ground - up, half })))
      .find(({ left, top }) => top > 23 && top < view.height - 10 && !this.flags.some((flag) => Math.abs(flag.left - left) < flag.half + half + 1 && Math.abs(flag.top - top) < 19));
    if (!spot) return null;
    this.line([[x, y], view.toTiles(spot.left, spot.top)], name, 1.5);
    this.flags.push({ ...spot, text, name });
    return spot;
  }

  // Labels are drawn last, so that no stalk or mark crosses one.
  finish() {
    const { pen } = this;
    for (const { left, top, half, text, name } of this.flags.splice(0)) {
      pen.beginPath();
      pen.roundRect(left - half, top - 9, 2 * half, 18, 9);
      pen.fillStyle = colour(name);
      pen.fill();
      pen.fillStyle = colour("paper");
      pen.fillText(text, left, top + 0.5);
    }
  }
}
