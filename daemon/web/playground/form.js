// Fields made from the catalogue, and errors shown beside the field at fault.
import { Problem } from "./api.js";
import { html, part } from "./dom.js";

let fieldsMade = 0;

/** A labelled input, or a menu if there are `choices`: each a value, or [value, label]. */
export function field({ name, label = name, hint = "", value, placeholder, choices, wide }) {
  const id = `field-${++fieldsMade}`;
  const input = choices
    ? html("select")
    : html("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false" });

  Object.assign(input, { id, name });
  input.setAttribute("aria-describedby", `${id}-error ${id}-hint`);
  if (choices) setChoices(input, choices);
  else input.placeholder = placeholder ?? "";
  if (value != null) input.value = value;
  return html("div", { class: wide ? "field wide" : "field" },
    html("label", { for: id }, label),
    input,
    html("p", { id: `${id}-error`, class: "error", role: "alert" }),
    html("p", { id: `${id}-hint`, class: "hint" }, hint));
}

/** Replaces a menu's choices, keeping the one that is selected if it remains. */
export function setChoices(select, choices) {
  const selected = select.value;
  select.replaceChildren(...choices.map((choice) => {
    const [value, label] = Array.isArray(choice) ? choice : [choice, choice];
    return new Option(label, value, false, value === selected);
  }));
}

/** A form's control. `form.elements[name]` would go wrong for a name such as "length". */
export const control = (form, name) => form.querySelector(`[name="${CSS.escape(name)}"]`);

export const named = (entries, name) => entries.find((entry) => entry.name === name);

export const namesOf = (entries) => entries.map((entry) => entry.name);

/** What has been filled in, as typed. */
export function valuesOf(form) {
  const entries = [...new FormData(form)].map(([name, value]) => [name, value.trim()]);
  return Object.fromEntries(entries.filter(([, value]) => value !== ""));
}

/** Inputs for fields that an engine takes, filled from `values`. */
export function stateFields(fields, values) {
  return fields.map(({ name, summary, required }) => field({
    name,
    hint: summary,
    wide: name === "seed",
    value: values[name] ?? (required ? "1" : ""),
    placeholder: required ? "" : name === "seed" ? "random" : "0",
  }));
}

export function clearErrors(form) {
  for (const node of form.querySelectorAll(".error")) node.textContent = "";
  for (const node of form.querySelectorAll("[aria-invalid]")) node.removeAttribute("aria-invalid");
}

function controlAtFault(form, { status, param }) {
  if (status === 401) return document.getElementById("key");
  const found = param && control(form, param);
  return found && !found.disabled ? found : null;
}

export function showError(form, problem) {
  if (!(problem instanceof Problem)) throw problem;

  const atFault = controlAtFault(form, problem);
  const place = atFault ? atFault.parentElement.querySelector(".error") : part(form, "error");

  place.textContent = problem.message;
  if (!atFault) return;
  atFault.setAttribute("aria-invalid", "true");
  atFault.closest("details")?.setAttribute("open", "");
  atFault.scrollIntoView({ block: "nearest" });
}

/**
 * Makes the action of a view's form: `load` fetches, and `show` presents what it gave. A reply
 * that a later request has overtaken is dropped.
 */
export function action(view, load, show) {
  const form = view.querySelector("form");
  let latest = 0;

  async function run() {
    const turn = ++latest;
    view.setAttribute("aria-busy", "true");
    const [outcome] = await Promise.allSettled([load()]);
    if (turn !== latest) return;

    clearErrors(form);
    view.removeAttribute("aria-busy");
    view.classList.toggle("stale", outcome.status === "rejected");
    if (outcome.status === "rejected") showError(form, outcome.reason);
    else show(outcome.value);
  }

  // Assigned, not added, so that setting a view up again replaces its handler.
  form.onsubmit = async (event) => {
    event.preventDefault();
    await run();
    // On a phone the result lies below the form.
    const result = view.querySelector(".results .card");
    const isBelow = result.offsetTop > form.offsetTop;
    if (isBelow && !view.matches(".stale")) result.scrollIntoView({ block: "nearest" });
  };
  return run;
}
