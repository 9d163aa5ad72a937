// A draw's values as plots: a histogram against the density, and for vectors a scatter.
import { formatNumber } from "./chart.js";
import { compile } from "./formula.js";
import { density, histogram } from "./histogram.js";
import { listLength, numbersIn, ownAxes, parseArray, productOf, shapeOf } from "./notation.js";

const MOST_DOTS = 3000;
const FEWEST_FOR_DENSITY = 100;
// Stands for an infinite parameter, at which a formula has only a limit.
const HUGE = 1e100;

const whyEmpty = (values) =>
  (values.length === 0 ? "This draw has no values." : "No value of this draw is finite.");

function weightsOf(logits) {
  const largest = logits.reduce((a, b) => Math.max(a, b));
  return logits.map((logit) => Math.exp(logit - largest));
}

/**
 * The distribution's parameters by name: the scalars as the daemon resolved them, and lists as typed. Null
 * if the values do not all follow the catalogue's formula with one set of them.
 */
function densityParams(distribution, fields, reply) {
  const params = new Map(Object.entries(reply.params).map(([name, value]) =>
    [name, Math.abs(value) === Infinity ? Math.sign(value) * HUGE : Number(value)]));

  for (const param of distribution.params.filter(({ name }) => name in fields)) {
    const shape = shapeOf(parseArray(fields[param.name]));
    if (productOf(shape.slice(0, Math.max(0, shape.length - ownAxes(param)))) > 1) return null;
    if (ownAxes(param) > 0) params.set(param.name, numbersIn(fields[param.name]));
  }
  if (params.has("logits")) params.set("weights", weightsOf(params.get("logits")));
  // The formulas are for a shuffle without weights, and a uniform without a diagonal.
  const isWeightedShuffle = distribution.one_axis && params.has("weights");
  return isWeightedShuffle || params.get("diag_num") > 0 ? null : params;
}

function barPlot(name, label, bins, curve) {
  const series = [{ kind: "bars", label, data: bins.bars }];
  const tallest = Math.max(...bins.bars.map((bar) => bar.height));
  const peak = Math.max(tallest, ...(curve ?? []).map(([, y]) => y));
  const xRange = [bins.bars[0].from, bins.bars.at(-1).to];
  const padding = (xRange[1] - xRange[0]) * (bins.bars.length === 1 ? 2 : 0.02);

  if (curve && bins.discrete) series.push({ kind: "points", label: "true mass", data: curve });
  else if (curve) series.push({ kind: "line", label: "true density", data: curve });
  return {
    series,
    xRange: [xRange[0] - padding, xRange[1] + padding],
    // A density may be infinite at an end.
    yRange: [0, 1.06 * (bins.isCountable ? peak : Math.min(peak, 1.5 * tallest))],
    wholeX: bins.discrete,
    description: `Histogram of ${name}, from ${bins.low} to ${bins.high}`,
  };
}

/** The density over some bins as its `points`, or a `note` on why there is none. */
function densityOver(bins, formula, params) {
  // The density is scaled to the bars, and those of a few values cover too little of it.
  if (!bins.coversSupport && bins.count < FEWEST_FOR_DENSITY) {
    return { note: `The true density is shown for ${FEWEST_FOR_DENSITY} values or more.` };
  }
  const logDensity = params && compile(formula, params);
  const points = logDensity && density(logDensity, bins);
  return points ? { points } : { note: "No density can be drawn for these parameters." };
}

/** Gives the `plot` of some numbers of a draw, and `notes` on what it leaves out. */
export function histogramOf(values, { distribution, reply, repeat: { fields } }) {
  const { name, vectors, log_density: formula } = distribution;
  const params = densityParams(distribution, fields, reply);
  const bins = histogram(values, reply.dtype, {
    min: params?.get("min"),
    max: params?.get("max"),
    roundsDown: reply.method === "affine" && reply.dtype.endsWith("16"),
    categories: name === "bernoulli" ? 2 : !vectors && listLength(distribution, fields),
  });
  if (!bins) return { plot: whyEmpty(values), notes: [] };
  if (bins.isRounded) return { plot: "These numbers differ too little to draw.", notes: [] };

  const curve = densityOver(bins, formula, params);
  return {
    plot: barPlot(name, vectors ? "element 0" : "sample", bins, curve.points),
    notes: [
      bins.share < 1 && `${formatNumber(100 * (1 - bins.share), 2)}% lie outside the histogram.`,
      curve.note,
    ],
  };
}

function paddedRange(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const padding = (high - low) / 20 || Math.abs(high) / 100 || 1;
  return [low - padding, high + padding];
}

/** The same for the first two elements of vectors. */
export function scatterOf(vectors, { distribution, reply }) {
  const points = vectors.slice(0, MOST_DOTS).map(([x, y]) => [Number(x), Number(y)])
    .filter((point) => point.every(Number.isFinite));
  if (points.length === 0) return { plot: whyEmpty(vectors), notes: [] };

  const dots = new Map(points.map((point) => [String(point), { point, count: 0 }]));
  for (const point of points) dots.get(String(point)).count++;
  const whole = reply.dtype.includes("int");
  return {
    plot: {
      series: [{ kind: "cloud", label: "element 0 across, 1 up", data: [...dots.values()] }],
      xRange: paddedRange(points.map(([x]) => x)),
      yRange: paddedRange(points.map(([, y]) => y)),
      wholeX: whole,
      wholeY: whole,
      description: `Scatter plot of the first two elements of ${distribution.name}`,
    },
    notes: [vectors.length > MOST_DOTS &&
      `The scatter plot has the first ${MOST_DOTS.toLocaleString("en")} vectors.`],
  };
}
