// Bins a sample, and scales a law's unnormalised density to lie over it.

const MOST_WHOLE_BINS = 100;
const POINTS_PER_BAR = 12;
const POLE_RATIO = 1.3;

const sumOf = (values) => values.reduce((sum, value) => sum + value, 0);

export function moments(values) {
  const mean = sumOf(values) / values.length;
  const squares = sumOf(values.map((value) => (value - mean) ** 2));
  return { mean, std: Math.sqrt(squares / Math.max(1, values.length - 1)) };
}

/** The range to show. It leaves out a long thin tail, and reaches to a bound that is near. */
function extent(sorted, { min, max }) {
  const [thin, thick] = [200, 40].map((parts) => Math.floor(sorted.length / parts));
  const spanWithout = (cut) => sorted.at(-1 - cut) - sorted[cut];
  // Tails as heavy as Cauchy's would squeeze the rest into a few bars.
  const cut = spanWithout(thick) > 0 && spanWithout(thin) > 3.5 * spanWithout(thick) ? thick : thin;
  const [innerLow, innerHigh] = [sorted[cut], sorted.at(-1 - cut)];
  const reach = (innerHigh - innerLow) / 2;
  const end = (inner, ...candidates) =>
    candidates.find((candidate) => Math.abs(candidate - inner) <= (reach || 1)) ?? inner;

  return [end(innerLow, min, sorted[0]), end(innerHigh, max, sorted.at(-1))];
}

function layOut(low, high, count, whole) {
  if (whole && high - low < 2 ** 53 && Math.max(-low, high) < 2 ** 52) {
    const width = Math.ceil((high - low + 1) / MOST_WHOLE_BINS);
    const bins = Math.ceil((high - low + 1) / width);
    return { start: low - 0.5, width, bins };
  }
  if (low === high) {
    const width = Math.abs(low) / 100 || 1;
    return { start: low - width / 2, width, bins: 1 };
  }
  const bins = Math.min(80, Math.ceil(2.5 * Math.cbrt(count)));
  return { start: low, width: high / bins - low / bins, bins };
}

/**
 * Bars of density (for whole numbers, of mass) as { from, to, height }. `share` is the part of the
 * sample that they hold. Null if no value is finite.
 */
export function histogram(values, whole, bounds) {
  const sorted = Float64Array.from(values).filter(Number.isFinite).sort();
  if (sorted.length === 0) return null;

  const [low, high] = extent(sorted, bounds);
  const { start, width, bins } = layOut(low, high, sorted.length, whole);
  const shown = sorted.filter((value) => value >= low && value <= high);
  const counts = new Array(bins).fill(0);

  for (const value of shown) counts[Math.min(bins - 1, Math.floor((value - start) / width))]++;
  const bars = counts.map((count, i) => ({
    from: start + i * width,
    to: start + (i + 1) * width,
    height: count / values.length / width,
  }));
  return { bars, low, high, share: shown.length / values.length, discrete: whole && width === 1 };
}

/** Evenly spaced places to take the law at, and the span that each stands for. */
function grid({ bars, low, high, discrete }, whole) {
  if (discrete) return { xs: bars.map((_, i) => low + i), step: 1 };

  const [from, to] = whole ? [low - 0.5, high + 0.5] : [low, high];
  const count = bars.length * POINTS_PER_BAR;
  const step = to / count - from / count;
  return { xs: Array.from({ length: count }, (_, i) => from + (i + 0.5) * step), step };
}

/**
 * The law over a histogram's range as [x, y] points, scaled to have the same area as its bars.
 * Null where doubles cannot give it.
 */
export function density(logDensity, bins, whole) {
  const { xs, step } = grid(bins, whole);
  const logs = xs.map((x) => logDensity(whole ? Math.round(x) : x));
  const peak = Math.max(...logs.filter(Number.isFinite));
  const heights = logs.map((log) => (Number.isFinite(log) ? Math.exp(log - peak) : 0));

  // No grid finds the area under a pole, so an end bar that has one is left out of both areas.
  const isPole = (end, next) => !whole && heights.at(end) > POLE_RATIO * heights.at(next);
  const [first, last] = [Number(isPole(0, 1)), Number(isPole(-1, -2))];
  const inner = (list, each) => list.slice(first * each, list.length - last * each);
  const barArea = sumOf(inner(bins.bars, 1).map(({ from, to, height }) => height * (to - from)));
  const scale = barArea / (sumOf(inner(heights, POINTS_PER_BAR)) * step);

  const isAccurate = logDensity.largestTerm * Number.EPSILON < 0.01;
  if (!(isAccurate && scale > 0 && scale < Infinity)) return null;
  return xs.map((x, i) => [x, heights[i] * scale]);
}
