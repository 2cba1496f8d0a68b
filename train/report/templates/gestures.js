// Moves a viewport by mouse, fingers and keys. `hover` and `tap` are told of all that is no move.
function listenToGestures(view, { hover, tap, escape }) {
  const { canvas } = view, on = (type, act) => canvas.addEventListener(type, act, { passive: false });
  const pointers = new Map(), placeOf = (event) => [event.offsetX, event.offsetY];
  let inset = null, pinch = null, moved = 0;

  function steer([left, top]) {
    view.onPan();
    view.look((left - inset.left) / inset.scale, (top - inset.top) / inset.scale);
  }

  // The middle of the first two pointers, and how far apart they are.
  function grip() {
    const [[left, top], [toLeft, toTop] = [left, top]] = pointers.values();
    return { left: (left + toLeft) / 2, top: (top + toTop) / 2, spread: Math.hypot(toLeft - left, toTop - top) };
  }

  on("pointerdown", (event) => {
    if (event.button) return;
    hover(null);
    pinch = null;
    pointers.set(event.pointerId, placeOf(event));
    canvas.setPointerCapture(event.pointerId);
    const corner = pointers.size === 1 && view.inset();
    inset = corner && event.offsetX >= corner.left - 4 && event.offsetY >= corner.top - 4 && corner;
    moved = pointers.size === 1 && !inset ? 0 : Infinity;
    // A finger on the inset may be the first of a pinch, so it steers only once it moves or lifts.
    if (inset && event.pointerType !== "touch") steer(placeOf(event));
  });
  on("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return hover(placeOf(event));
    const before = grip();
    pointers.set(event.pointerId, placeOf(event));
    if (inset) return steer(placeOf(event));
    const now = grip();
    moved += Math.hypot(now.left - before.left, now.top - before.top);
    if (before.spread) {
      // The place that the fingers took hold of stays between them.
      pinch ??= { place: view.toTiles(before.left, before.top), ratio: view.scale / before.spread };
      view.onPan();
      view.hold(pinch.place, now.left, now.top, pinch.ratio * now.spread);
    } else if (moved > 2) view.pan(before.left - now.left, before.top - now.top);
  });
  on("pointerup", (event) => {
    if (!pointers.delete(event.pointerId)) return;
    const slack = event.pointerType === "touch" ? 8 : 0;
    if (inset) steer(placeOf(event));
    else if (moved < 4 + slack) tap(placeOf(event), slack);
  });
  on("pointercancel", (event) => pointers.delete(event.pointerId));
  on("pointerleave", () => hover(null));
  on("dblclick", (event) => view.zoom(2, ...placeOf(event)));
  on("wheel", (event) => {
    // The wheel scrolls the page until the map is asked for.
    if (!event.ctrlKey && document.activeElement !== canvas) return;
    event.preventDefault();
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) return view.pan(event.deltaX, 0);
    view.zoom(Math.exp(-Math.max(-50, Math.min(event.deltaY, 50)) / 200), ...placeOf(event));
  });
  const keys = {
    ArrowLeft: () => view.pan(-80, 0), ArrowRight: () => view.pan(80, 0),
    ArrowUp: () => view.pan(0, -80), ArrowDown: () => view.pan(0, 80),
    "+": () => view.zoom(1.6), "=": () => view.zoom(1.6), "-": () => view.zoom(0.625),
    0: () => view.zoom(0), Escape: escape,
  };
  on("keydown", (event) => {
    if (!(event.key in keys) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  });
}
