// A request as code to copy. The key is read from RNGD_KEY, and never written out.
import { bodyOf, hasKey, urlOf } from "./api.js";
import { button, html } from "./dom.js";

const quote = JSON.stringify;
const shellQuote = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const lines = (...all) => all.filter((line) => typeof line === "string").join("\n");

const LANGUAGES = {
  curl: ({ method, url, body, keyed }) => [
    `curl ${method === "GET" ? "" : `-X ${method} `}${shellQuote(url)}`,
    keyed && '-H "Authorization: Bearer $RNGD_KEY"',
    body && `-d ${shellQuote(body)}`,
  ].filter(Boolean).join(" \\\n  "),

  Python: ({ method, url, body, keyed, member }) => lines(
    keyed ? "import json, os" : "import json",
    "from urllib.request import Request, urlopen",
    "",
    "request = Request(",
    `    ${quote(url)},`,
    method !== "GET" && `    method=${quote(method)}, data=b${quote(body)},`,
    keyed && '    headers={"Authorization": "Bearer " + os.environ["RNGD_KEY"]},',
    ")",
    `print(json.load(urlopen(request))${member ? `[${quote(member)}]` : ""})`,
  ),

  JavaScript: ({ method, url, body, keyed, member }) => lines(
    `const response = await fetch(${quote(url)}, {`,
    `  method: ${quote(method)},`,
    method !== "GET" && `  body: ${quote(body)},`,
    keyed && "  headers: { Authorization: `Bearer ${process.env.RNGD_KEY}` },",
    "});",
    "const reply = await response.json();",
    "if (!response.ok) throw new Error(reply.detail);",
    `console.log(reply${member ? `.${member}` : ""});`,
  ),
};

let language = "curl";

async function copy(code, trigger) {
  try {
    await navigator.clipboard.writeText(code.textContent);
    trigger.textContent = "Copied";
  } catch {
    // Browsers offer no clipboard to a page that came over plain HTTP from another machine.
    getSelection().selectAllChildren(code);
    trigger.textContent = "Selected";
  }
}

/** Shows a request in a view. `member` is the part of the reply that the code prints. */
export function showSnippets(view, request, member) {
  const details = {
    method: request.method,
    url: urlOf(request),
    body: String(bodyOf(request) ?? ""),
    keyed: hasKey(),
    member,
  };
  const code = html("pre");
  const copier = button("Copy", () => copy(code, copier), { "aria-live": "polite" });
  const tabs = Object.keys(LANGUAGES).map((name) => button(name, () => choose(name)));

  function choose(name) {
    language = name;
    code.textContent = LANGUAGES[name](details);
    copier.textContent = "Copy";
    for (const tab of tabs) tab.setAttribute("aria-pressed", tab.textContent === name);
  }

  choose(language);
  view.querySelector(".snippets").replaceChildren(
    html("div", { class: "toolbar", role: "group", "aria-label": "As code" }, ...tabs, copier),
    code);
}
