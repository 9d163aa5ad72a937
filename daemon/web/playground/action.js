// What a view's form does when it is submitted.
import { focusAtClick } from "./dom.js";
import { clearErrors, showError } from "./form.js";

const latestRuns = new WeakMap();

/** Waits until a view shows the outcome of all that it has been asked. */
export async function settled(view) {
  while (view.hasAttribute("aria-busy")) await latestRuns.get(view);
}

/**
 * Makes a form's action: `load` fetches, and `show` presents what it gave. A reply that a later
 * request has overtaken is dropped. While `isFinal()`, the action cannot be undone, so a double
 * click, a held key or an impatient second press all count once.
 */
export function action(view, load, show, isFinal = () => false) {
  const form = view.querySelector("form");
  let isFinalUnderWay = false;

  function present(outcome) {
    clearErrors(form);
    view.removeAttribute("aria-busy");
    view.classList.toggle("stale", outcome.status === "rejected");
    if (outcome.status === "rejected") showError(form, outcome.reason);
    else show(outcome.value);
  }

  function run() {
    const running = Promise.allSettled([load()]).then(([outcome]) => {
      if (latestRuns.get(view) === running) present(outcome);
    });
    view.setAttribute("aria-busy", "true");
    latestRuns.set(view, running);
    return running;
  }

  focusAtClick(form.querySelectorAll("button"));
  // Assigned, not added, so that setting a view up again replaces its handlers.
  form.onclick = (event) => {
    if (event.detail > 1 && event.target.type === "submit" && isFinal()) event.preventDefault();
  };
  form.onkeydown = (event) => {
    if (event.repeat && event.key === "Enter" && isFinal()) event.preventDefault();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (isFinalUnderWay) return;
    isFinalUnderWay = isFinal();
    await run().finally(() => (isFinalUnderWay = false));
    // On a phone the result lies below the form.
    const result = view.querySelector(".results .card");
    const isBelow = result.offsetTop > form.offsetTop;
    if (isBelow && !view.matches(".stale")) result.scrollIntoView({ block: "nearest" });
  };
  return run;
}
