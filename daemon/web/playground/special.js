// The view that plots a special function along one of its arguments.
import { Problem, call } from "./api.js";
import { chart } from "./chart.js";
import { caption, part } from "./dom.js";
import { action, control, field, named, namesOf, valuesOf } from "./form.js";
import { showSnippets } from "./snippets.js";

const PLOTTED_POINTS = 801;
const COPIED_POINTS = 5;

const view = document.getElementById("special-view");
const form = view.querySelector("form");

/** The argument along the axis: the first whose example is a range. The others are held fixed. */
const axisOf = (fn) => fn.arguments.find(({ example_range: [low, high] }) => low < high);

function showArguments(fn) {
  part(form, "arguments").replaceChildren(...fn.arguments.flatMap((argument) => {
    const { name, example_range: [low, high] } = argument;
    if (argument !== axisOf(fn)) return field({ name, value: (low + high) / 2, wide: true });
    return [
      field({ name: "from", label: `${name} from`, value: low }),
      field({ name: "to", label: `${name} to`, value: high }),
    ];
  }));
}

function readRange(typed) {
  for (const param of ["from", "to"]) {
    if (!Number.isFinite(Number(typed[param]))) {
      throw new Problem({ param, detail: "This must be a finite number, such as 0.5." });
    }
  }
  const [low, high] = [Number(typed.from), Number(typed.to)];
  if (low >= high) throw new Problem({ param: "to", detail: `This must be above ${low}.` });
  return [low, high];
}

const spaced = ([low, high], count) =>
  Array.from({ length: count }, (_, i) => (low * (count - 1 - i) + high * i) / (count - 1));

async function load(functions) {
  const { function: name, from, to, ...fixed } = valuesOf(form);
  const fn = named(functions, name);
  const range = readRange({ from, to });
  const requestAt = (method, points) => ({
    method,
    path: `v1/special/${name}`,
    fields: { ...fixed, [axisOf(fn).name]: points.join(",") },
  });
  const xs = spaced(range, PLOTTED_POINTS);
  const { values } = await call(requestAt("POST", xs));

  return { fn, xs, values, example: requestAt("GET", spaced(range, COPIED_POINTS)) };
}

/** The heights to show. Near a pole the largest are left out, or they would flatten the rest. */
function verticalRange(ys) {
  const sorted = Float64Array.from(ys).filter(Number.isFinite).sort();
  const cut = Math.floor(sorted.length / 25);
  const [innerLow, innerHigh] = [sorted[cut], sorted.at(-1 - cut)];
  const reach = innerHigh - innerLow;
  const low = Math.max(sorted[0], innerLow - reach);
  const high = Math.min(sorted.at(-1), innerHigh + reach);
  const padding = (high - low) / 25 || Math.abs(high) / 2 || 1;

  return [low - padding, high + padding];
}

/** Breaks the line where it leaps across most of the chart, as it does at a pole. */
function brokenAtPoles(points, [low, high]) {
  return points.flatMap((point, i) => {
    const before = points[i - 1]?.[1];
    const leaps = before * point[1] < 0 && Math.abs(point[1] - before) > (high - low) / 2;
    return leaps ? [[point[0], NaN], point] : [point];
  });
}

function show({ fn, xs, values, example }) {
  const labels = fn.complex ? ["real part", "imaginary part"] : [fn.name];
  const columns = labels.map((_, k) => values.map((value) => +(fn.complex ? value[k] : value)));
  const yRange = verticalRange(columns.flat());
  const series = labels.map((label, k) => ({
    label,
    kind: k === 0 ? "line" : "second-line",
    data: brokenAtPoles(xs.map((x, i) => [x, columns[k][i]]), yRange),
  }));

  chart(view.querySelector(".chart"), {
    series,
    yRange,
    xRange: [xs[0], xs.at(-1)],
    description: `Graph of ${fn.name} from ${xs[0]} to ${xs.at(-1)}`,
  });
  caption(view.querySelector("figure"), fn, {
    domain: fn.domain,
    "error at most": `${fn.max_ulps} ulp`,
    ...(Number.isNaN(yRange[0]) && { "in this range": "no finite value" }),
  });
  showSnippets(view, example, "values");
}

export function setUpSpecial({ functions }) {
  const plot = action(view, () => load(functions), show);

  part(form, "choice").replaceChildren(
    field({ name: "function", choices: namesOf(functions), wide: true }));
  form.onchange = ({ target }) => {
    if (target === control(form, "function")) showArguments(named(functions, target.value));
    plot();
  };
  showArguments(functions[0]);
  plot();
}
