// Chooses where to evaluate a function, so that its graph has every pole and its highest peak.

const GRID_POINTS = 801;
const CENTRE = Array.from({ length: 129 }, (_, i) => (i - 64) / 8);
const QUARTERS = Array.from({ length: 9 }, (_, i) => (i - 4) / 4);
const NEAR_POLE = [1e-1, 1e-2, 1e-4, 1e-8].flatMap((share) => [-share, share]);

export const spaced = ([low, high], count) =>
  Array.from({ length: count }, (_, i) => low * (1 - i / (count - 1)) + high * (i / (count - 1)));

const byX = (a, b) => a.x - b.x;

/** An overflow has infinite neighbours, and a place outside the domain is NaN beside NaN. */
function isPole({ x, ys: [y] }, i, points) {
  const beside = [points[i - 1], points[i + 1]].filter(Boolean).map(({ ys }) => ys[0]);
  const isInfinite = (value) => Math.abs(value) === Infinity;

  if (Number.isFinite(y) || !Number.isInteger(x) || beside.some(isInfinite)) return false;
  return isInfinite(y) ? beside.some(Number.isFinite) : beside.every(Number.isFinite);
}

/**
 * Gives the `points` { x, ys } of a graph, its `poles`, and its `grid`: the points less those
 * that close in on a pole. `evaluate` turns a list of x into a list of ys.
 *
 * A grid steps over a narrow pole or peak, and one of whole numbers meets only poles or zeros. Our
 * functions' poles lie at whole numbers and their peaks near 0, so the QUARTERS around each point
 * are evaluated too, and the CENTRE.
 */
export async function trace([low, high], evaluate) {
  const step = high / GRID_POINTS - low / GRID_POINTS;
  const isInside = (x) => x >= low && x <= high;
  const pointsAt = async (xs) => (await evaluate(xs)).map((ys, i) => ({ x: xs[i], ys }));
  // Rounding can leave a point just beside a whole number, where it would pass for a typical one.
  const grid = new Set(spaced([low, high], GRID_POINTS).map((x) =>
    (Math.abs(x - Math.round(x)) < step * 1e-9 ? Math.round(x) : x)));
  const around = [...grid].flatMap((x) => QUARTERS.map((offset) => Math.round(x) + offset));
  const xs = new Set([...grid, ...around, ...CENTRE].filter(isInside));
  const points = (await pointsAt([...xs])).sort(byX);

  const poles = points.filter(isPole).map(({ x }) => x);
  const near = poles.flatMap((x) => NEAR_POLE.map((share) => x + share * Math.min(step, 1)))
    .filter(isInside);
  const approaches = near.length > 0 ? await pointsAt(near) : [];

  return { grid: points, points: [...points, ...approaches].sort(byX), poles };
}

const sortedHeights = (points) =>
  Float64Array.from(points.flatMap(({ ys }) => ys)).filter(Number.isFinite).sort();

/** The heights to show, or null if there is no line to draw. Only a pole may leave the chart. */
export function verticalRange({ grid, poles }) {
  const isJoined = ({ ys }, i) =>
    ys.some((y, k) => Number.isFinite(y) && Number.isFinite(grid[i + 1]?.ys[k]));
  if (!grid.some(isJoined)) return null;

  const isPoleAt = new Set(poles);
  const isBesidePole = ({ x }) => isPoleAt.has(Math.round(x)) && Math.abs(x - Math.round(x)) < 0.25;
  const [all, clear] = [grid, grid.filter((point) => !isBesidePole(point))].map(sortedHeights);
  const cut = Math.floor(all.length / 25);
  const [innerLow, innerHigh] = [all[cut], all.at(-1 - cut)];
  const reach = innerHigh - innerLow;
  const low = Math.min(clear[0] ?? Infinity, Math.max(all[0], innerLow - reach));
  const high = Math.max(clear.at(-1) ?? -Infinity, Math.min(all.at(-1), innerHigh + reach));
  const padding = (high - low) / 25 || Math.abs(high) / 2 || 1;

  return [low - padding, high + padding];
}
