// Loads the catalogue, takes the key, and shows the view that the address names.
import { Problem, call, hasKey, setKey } from "./api.js";
import { clearErrors, showError } from "./form.js";
import { setUpSample } from "./sample.js";
import { setUpSpecial } from "./special.js";
import { listStreams, setUpStreams } from "./streams.js";

const keyForm = document.getElementById("key-form");
const keyInput = document.getElementById("key");
const notice = document.getElementById("notice");
const links = [...document.querySelectorAll("nav a")];
let connected = false;

function showView() {
  const current = links.find((link) => link.hash === location.hash) ?? links[0];
  for (const link of links) {
    link.ariaCurrent = link === current ? "page" : null;
    document.querySelector(`${link.hash}-view`).hidden = !connected || link !== current;
  }
}

async function loadCatalogue() {
  // Anything else cannot go in a header, and fetch() would fail without saying why.
  if (/[^ -~]/.test(keyInput.value)) {
    throw new Problem({ status: 401, detail: "A key has only ASCII characters." });
  }
  const paths = ["v1/distributions", "v1/engines", "v1/special"];
  const lists = await Promise.all(paths.map((path) => call({ method: "GET", path })));
  return Object.assign({}, ...lists);
}

function explain(problem) {
  notice.textContent = problem.status === 401
    ? "Enter a key above to begin. On the server, “rngd-server key add CLIENT” makes one."
    : problem.message;
  if (problem.status !== 401) return;
  if (hasKey()) showError(keyForm, problem);
  keyInput.focus();
}

async function connect() {
  clearErrors(keyForm);
  setKey(keyInput.value.trim());
  try {
    const catalogue = await loadCatalogue();
    for (const setUp of [setUpSample, setUpSpecial, setUpStreams]) setUp(catalogue);
    connected = true;
  } catch (problem) {
    connected = false;
    explain(problem);
  }
  notice.hidden = connected;
  showView();
}

keyForm.addEventListener("submit", (event) => {
  event.preventDefault();
  connect();
});
addEventListener("hashchange", () => {
  showView();
  if (connected && location.hash === "#streams") listStreams();
});
connect();
