// Loads the catalogue, takes the key, and shows the view that the address names.
import {
  addressValues, currentView, forgetShownAddresses, isAddressShown, showView,
} from "./address.js";
import { Problem, call, hasKey, setKey, watchCalls } from "./api.js";
import { clearErrors, showError } from "./form.js";
import { setUpSample } from "./sample.js";
import { setUpSpecial } from "./special.js";
import { listStreams, setUpStreams } from "./streams.js";

const keyForm = document.getElementById("key-form");
const keyInput = document.getElementById("key");
const notice = document.getElementById("notice");

// For each view, what opens it with an address's fields. Null until the catalogue has come.
let openers = null;

function followAddress() {
  showView(openers && currentView());
  if (openers && !isAddressShown()) openers[currentView()](addressValues());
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
    openers = {
      sample: setUpSample(catalogue),
      special: setUpSpecial(catalogue),
      streams: setUpStreams(catalogue),
    };
    listStreams();
  } catch (problem) {
    openers = null;
    explain(problem);
  }
  notice.hidden = openers !== null;
  forgetShownAddresses();
  followAddress();
}

watchCalls((isWaiting) => {
  document.getElementById("waiting").textContent = isWaiting ? "Waiting for the server…" : "";
});
keyForm.addEventListener("submit", (event) => {
  event.preventDefault();
  connect();
});
addEventListener("hashchange", () => {
  followAddress();
  if (openers && currentView() === "streams") listStreams();
});
connect();
