// Arithmetic on numbers, and on points given as [x, y, z].

const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
const mean = values => values.reduce((sum, value) => sum + value, 0) / values.length;
const least = values => values.reduce((low, value) => Math.min(low, value), Infinity);
const most = values => values.reduce((high, value) => Math.max(high, value), -Infinity);

const plus = (a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
const minus = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
const times = (a, factor) => [a[0] * factor, a[1] * factor, a[2] * factor];
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const magnitude = a => Math.sqrt(dot(a, a));
const distance = (a, b) => magnitude(minus(a, b));
const between = (a, b, share) => plus(a, times(minus(b, a), share));
const centroid = points => times(points.reduce(plus), 1 / points.length);

/** A vector of no length gets some direction, so that atoms on top of each other can be drawn. */
const unit = a => (magnitude(a) > 1e-9 ? times(a, 1 / magnitude(a)) : [1, 0, 0]);

/** The direction nearest to `wanted` that is at right angles to the unit vector `axis`. */
function across(axis, wanted = [0, 0, 0]) {
  const rest = minus(wanted, times(axis, dot(axis, wanted)));
  return unit(magnitude(rest) > 1e-6 ? rest : cross(axis, Math.abs(axis[0]) < 0.7 ? [1, 0, 0] : [0, 1, 0]));
}

/** The direction in which points spread most, at right angles to `axis` if that is given. */
function widestDirection(points, axis) {
  const centre = centroid(points);
  const offsets = points.map(point => minus(point, centre));
  let direction = unit([3, 2, 1]);
  for (let round = 0; round < 12; round++) {
    const pulled = offsets.reduce((sum, offset) => plus(sum, times(offset, dot(offset, direction))), [0, 0, 0]);
    direction = axis ? across(axis, pulled) : unit(pulled);
  }
  return direction;
}

/** The items of a list in runs, a new one starting wherever `joined(previous, item)` is false. */
function runs(items, joined) {
  const found = [];
  items.forEach((item, index) => (index > 0 && joined(items[index - 1], item) ? found.at(-1).push(item) : found.push([item])));
  return found;
}
