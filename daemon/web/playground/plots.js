// A draw's values as plots: a histogram against the law, and for vectors a scatter.
import { formatNumber } from "./chart.js";
import { compile } from "./formula.js";
import { density, histogram } from "./histogram.js";
import { listLength, numbersIn, ownAxes, parseArray, productOf, shapeOf } from "./notation.js";

const MOST_DOTS = 3000;

const whyEmpty = (values) =>
  (values.length === 0 ? "This draw has no values." : "No value of this draw is finite.");

/**
 * The law's parameters by name: the scalars as the daemon resolved them, and lists as typed. Null
 * if the values do not all follow the catalogue's formula with one set of them.
 */
function lawParams(distribution, fields, reply) {
  const params = new Map(Object.entries(reply.params).map(([name, value]) => [name, +value]));

  for (const param of distribution.params.filter(({ name }) => name in fields)) {
    const shape = shapeOf(parseArray(fields[param.name]));
    if (productOf(shape.slice(0, Math.max(0, shape.length - ownAxes(param)))) > 1) return null;
    if (ownAxes(param) > 0) params.set(param.name, numbersIn(fields[param.name]));
  }
  // The formula of a shuffle is for one without weights.
  return distribution.one_axis && listLength(distribution, fields) ? null : params;
}

function barPlot(name, label, bins, law) {
  const series = [{ kind: "bars", label, data: bins.bars }];
  const tallest = Math.max(...bins.bars.map((bar) => bar.height));
  const peak = Math.max(tallest, ...(law ?? []).map(([, y]) => y));
  const xRange = [bins.bars[0].from, bins.bars.at(-1).to];
  const padding = (xRange[1] - xRange[0]) * (bins.bars.length === 1 ? 2 : 0.02);

  if (law && bins.discrete) series.push({ kind: "points", label: "true mass", data: law });
  else if (law) series.push({ kind: "line", label: "true density", data: law });
  return {
    series,
    xRange: [xRange[0] - padding, xRange[1] + padding],
    // A density may be infinite at an end.
    yRange: [0, 1.06 * Math.min(peak, 1.5 * tallest)],
    wholeX: bins.discrete,
    description: `Histogram of ${name}, from ${bins.low} to ${bins.high}`,
  };
}

/** Gives the `plot` of some numbers of a draw, and `notes` on what it leaves out. */
export function histogramOf(values, { distribution, reply, repeat: { fields } }) {
  const params = lawParams(distribution, fields, reply);
  const bins = histogram(values, reply.dtype.includes("int"), {
    min: params?.get("min"),
    max: params?.get("max"),
    categories: !distribution.vectors && listLength(distribution, fields),
  });
  if (!bins) return { plot: whyEmpty(values), notes: [] };

  const logDensity = params && distribution.log_density && compile(distribution.log_density, params);
  const law = logDensity ? density(logDensity, bins) : null;
  return {
    plot: barPlot(distribution.name, distribution.vectors ? "element 0" : "sample", bins, law),
    notes: [
      bins.share < 1 && `${formatNumber(100 * (1 - bins.share), 2)}% lie outside the histogram.`,
      distribution.log_density && !law && "No density can be drawn for these parameters.",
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
