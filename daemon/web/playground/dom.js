// Building elements. Strings become text nodes, so nothing that a user types is read as markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const part = (root, name) => root.querySelector(`[data-part="${name}"]`);

export function button(label, action, attributes = {}) {
  const node = html("button", { type: "button", class: "quiet", ...attributes }, label);
  node.addEventListener("click", action);
  return node;
}

/** Fills a figure's title, summary and list of facts. */
export function caption(figure, { name, summary }, facts) {
  figure.querySelector("h2").textContent = name;
  part(figure, "summary").textContent = summary;
  figure.querySelector("dl").replaceChildren(
    ...Object.entries(facts).map(([term, value]) =>
      html("div", {}, html("dt", {}, term), html("dd", {}, value))),
  );
}
