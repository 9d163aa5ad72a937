// The view that lists and creates streams.
import { Problem, call } from "./api.js";
import { button, html, part } from "./dom.js";
import { action, field, named, namesOf, showError, stateFields, valuesOf } from "./form.js";
import { drawFrom, offerStreams } from "./sample.js";
import { showSnippets } from "./snippets.js";

const LIST = { method: "GET", path: "v1/streams" };

const view = document.getElementById("streams-view");
const form = view.querySelector("form");

function row({ name, engine, seed = "", position, sealed }) {
  const draw = () => {
    location.hash = "sample";
    drawFrom(name);
  };
  return html("tr", {},
    html("th", { scope: "row" }, name),
    ...(sealed ? ["sealed", "", ""] : [engine, seed, position]).map((text) => html("td", {}, text)),
    html("td", {}, sealed ? "" : button("Draw", draw, { "aria-label": `Draw from ${name}` })));
}

/** Shows the first page of streams, or the page that follows those already `listed`. */
export async function listStreams(listed = []) {
  const fields = listed.length > 0 ? { after: listed.at(-1).name } : {};
  try {
    const page = await call({ ...LIST, fields });
    const streams = [...listed, ...page.streams];

    view.querySelector("tbody").replaceChildren(...streams.map(row));
    view.querySelector(".scrolls").hidden = streams.length === 0;
    part(view, "status").textContent = streams.length > 0
      ? "Each draw moves a stream on, so it never repeats a value."
      : "None yet. A stream is a named state that the server keeps for you, across restarts.";
    part(view, "more").hidden = page.next === null;
    part(view, "more").onclick = () => listStreams(streams);
    // A draw from a sealed stream stays in its log for good.
    offerStreams(namesOf(streams.filter((stream) => !stream.sealed)));
  } catch (problem) {
    showError(form, problem);
  }
}

async function create() {
  const { name = "", ...fields } = valuesOf(form);
  // The browser would resolve these in the path, so the daemon could not refuse them itself.
  if (/^\.{0,2}$/.test(name)) {
    throw new Problem({ param: "name", detail: "Give a name that starts with a letter or digit." });
  }
  const request = { method: "PUT", path: `v1/streams/${encodeURIComponent(name)}`, fields };
  await call(request);
  await listStreams();
  return request;
}

export function setUpStreams({ engines }) {
  const usable = engines.filter((engine) => engine.streams);
  const showState = (engine) =>
    part(form, "state").replaceChildren(...stateFields(engine.fields, valuesOf(form)));

  action(view, create, (request) => showSnippets(view, request));
  part(form, "choice").replaceChildren(
    field({ name: "name", hint: "Letters, digits, and . _ -", wide: true }),
    field({ name: "engine", choices: namesOf(usable), wide: true }));
  form.onchange = ({ target }) => {
    if (target.name === "engine") showState(named(usable, target.value));
  };
  showState(usable[0]);
  showSnippets(view, LIST, "streams");
  listStreams();
}
