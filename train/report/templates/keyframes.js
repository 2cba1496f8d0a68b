// A movement is a list of [tick, x, y], and goes evenly from each to the next.
function placeAt(keys, tick) {
  const next = keys.findIndex((key) => key[0] > tick);
  if (next <= 0) return keys.at(next).slice(1);
  const [from, x, y] = keys[next - 1], [to, toX, toY] = keys[next], part = (tick - from) / (to - from);
  return [x + (toX - x) * part, y + (toY - y) * part];
}

function trail(keys, from, to) {
  const between = keys.filter(([tick]) => from < tick && tick < to).map((key) => key.slice(1));
  return [placeAt(keys, from), ...between, placeAt(keys, to)];
}
