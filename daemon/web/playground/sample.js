// The view that draws from a distribution, and shows the histogram against the law.
import { Problem, call } from "./api.js";
import { chart, formatNumber } from "./chart.js";
import { caption, part } from "./dom.js";
import {
  action, control, field, named, namesOf, setChoices, stateFields, valuesOf,
} from "./form.js";
import { compile } from "./formula.js";
import { density, histogram, moments } from "./histogram.js";
import { showSnippets } from "./snippets.js";

const USUAL_COUNT = "10000";
const MOST_VALUES = 1e6;
const SHOWN_VALUES = 3;
const NO_STREAM = ["", "none"];

const view = document.getElementById("sample-view");
const form = view.querySelector("form");

const isList = ({ array }) => array === "list" || array === "matrix";

function paramField(param) {
  const common = { name: param.name, hint: param.summary };
  if (param.type === "choice") {
    // Left out unless chosen, as not every method takes it.
    const unset = ["", param.default === null ? "" : `default (${param.default})`];
    return field({ ...common, choices: [unset, ...param.choices], value: param.example });
  }
  return field({
    ...common,
    value: param.array === "matrix" ? JSON.stringify(param.example) : param.example,
    placeholder: param.default,
    wide: isList(param),
  });
}

function showParams({ params, methods, dtypes, one_axis: oneAxis }) {
  const isMain = (param) => param.required || param.example !== null;
  const menu = (name, choices) => field({ name, choices: [["", "default"], ...choices] });
  const count = control(form, "count");

  part(form, "params").replaceChildren(...params.filter(isMain).map(paramField));
  part(form, "more").replaceChildren(
    menu("method", methods),
    menu("dtype", dtypes),
    ...params.filter((param) => !isMain(param)).map(paramField));
  // A draw that is one list has a length of its own.
  count.value = oneAxis ? "" : count.value || USUAL_COUNT;
}

/** The law's parameters by name: the scalars as the daemon resolved them, and lists as typed. */
function lawParams(distribution, fields, reply) {
  const params = new Map(Object.entries(reply.params).map(([name, value]) => [name, +value]));
  for (const { name } of distribution.params.filter(isList)) {
    params.set(name, fields[name]?.replace(/[[\]]/g, "").split(",").map(Number));
  }
  return params;
}

function plotOf(distribution, bins, law) {
  const series = [{ kind: "bars", label: "sample", data: bins.bars }];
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
    description: `Histogram of ${distribution.name}, from ${bins.low} to ${bins.high}`,
  };
}

function factsOf(values, { method, state, next }) {
  const { mean, std } = moments(values);
  // Enough digits of the mean to resolve a hundredth of the spread.
  const digits = Math.min(16, Math.max(4, Math.ceil(Math.log10(Math.abs(mean) / std)) + 3 || 4));
  return {
    values: values.length.toLocaleString("en"),
    ...(values.length > 0 && { mean: formatNumber(mean, digits), std: formatNumber(std, 4) }),
    method,
    ...(state?.seed && { seed: state.seed }),
    ...(next?.position && { "next position": next.position }),
  };
}

function show({ distribution, request, reply }) {
  // Of a vector, the chart has the first element.
  const rows = distribution.vectors ? reply.values.flat(reply.shape.length - 2) : null;
  const values = (rows?.map(([element]) => element) ?? reply.values).map(Number);
  const whole = reply.dtype.includes("int");
  const params = lawParams(distribution, request.fields, reply);
  const bins = histogram(values, whole, { min: params.get("min"), max: params.get("max") });
  const logDensity = distribution.log_density && compile(distribution.log_density, params);
  const law = bins && logDensity ? density(logDensity, bins, whole) : null;
  const first = (rows ?? reply.values).slice(0, SHOWN_VALUES)
    .map((value) => (rows ? `(${value.join(", ")})` : value)).join(", ");

  chart(view.querySelector(".chart"), bins && plotOf(distribution, bins, law));
  caption(view.querySelector("figure"), distribution, factsOf(values, reply));
  part(view, "note").textContent = [
    first && `First values: ${first}${values.length > SHOWN_VALUES ? ", …" : "."}`,
    bins && rows && "The chart and its figures are of each vector's first element.",
    bins?.share < 1 && `${formatNumber(100 * (1 - bins.share), 2)}% lie outside the chart.`,
    bins && distribution.log_density && !law && "No density can be drawn for these parameters.",
  ].filter(Boolean).join("\n");
  showSnippets(view, request, "values");
}

async function load(distributions) {
  const { distribution: name, stream, ...fields } = valuesOf(form);
  const request = stream
    ? { method: "POST", path: `v1/streams/${stream}/sample/${name}`, fields }
    : { method: "GET", path: `v1/sample/${name}`, fields };
  const distribution = named(distributions, name);

  if (Number(fields.count) > MOST_VALUES) {
    const detail = "The page plots up to 1e6 values. For more, raise count in the copied code.";
    throw new Problem({ param: "count", detail });
  }
  return { distribution, request, reply: await call(request) };
}

export function offerStreams(names) {
  const select = control(form, "stream");
  setChoices(select, [NO_STREAM, ...new Set([...names, select.value].filter(Boolean))]);
}

/** Selects a stream and draws from it. */
export function drawFrom(name) {
  const select = control(form, "stream");
  select.value = name;
  select.dispatchEvent(new Event("change", { bubbles: true }));
  form.requestSubmit();
}

export function setUpSample({ distributions, engines }) {
  const draw = action(view, () => load(distributions), show);
  const chosen = (name, entries) => named(entries, control(form, name).value);
  const remembered = { seed: "42" };

  function showState() {
    const engine = control(form, "engine");
    // A stream has its own engine and state.
    engine.disabled = engine.parentElement.hidden = control(form, "stream").value !== "";
    const fields = engine.disabled ? [] : chosen("engine", engines).fields;
    const isMain = ({ name, required }) => required || name === "seed";

    part(form, "seed").replaceChildren(...stateFields(fields.filter(isMain), remembered));
    part(form, "state").replaceChildren(
      ...stateFields(fields.filter((one) => !isMain(one)), remembered));
  }

  part(form, "choice").replaceChildren(
    field({ name: "distribution", choices: namesOf(distributions), wide: true }));
  part(form, "draw").replaceChildren(
    field({ name: "count" }),
    field({ name: "stream", choices: [NO_STREAM] }),
    field({ name: "engine", choices: namesOf(engines), wide: true }));

  form.onchange = ({ target }) => {
    remembered[target.name] = target.value;
    if (target.name === "distribution") showParams(chosen("distribution", distributions));
    if (target.name === "engine" || target.name === "stream") showState();
    // A draw from a stream uses values up, so it waits to be asked for.
    if (control(form, "stream").value === "") draw();
    else view.classList.add("stale");
  };
  showParams(distributions[0]);
  showState();
  draw();
}
