// A request as code. The key is read from RNGD_KEY, and never written out. Beside its HTTP form, a
// request has `command`, the client's first words, and `packageCode`, where those can make it.
import { hasKey, urlOf } from "./api.js";

const LINE_WIDTH = 72;

// JSON's strings are Python's and JavaScript's too.
export const quote = JSON.stringify;

export const lines = (...all) => all.filter((line) => typeof line === "string").join("\n");

/** Joins pieces with spaces, and with `lineBreak` where a line would grow too long. */
function wrapped(pieces, lineBreak) {
  return pieces.filter(Boolean).reduce((text, piece) => {
    const fits = text.length - text.lastIndexOf("\n") + piece.length <= LINE_WIDTH;
    return text + (fits ? " " : lineBreak) + piece;
  });
}

/** A call's arguments or an object's members, between their brackets. */
export function enclosed(opening, items, closing, indent) {
  const pieces = items.map((item, i) => (i < items.length - 1 ? `${item},` : item));
  return opening + (items.length > 0 ? wrapped(pieces, `\n${indent}`) : "") + closing;
}

const isPlain = (text) => /^[\w.,:/=-]+$/.test(text);

export function shellQuote(text) {
  // A terminal would act on a control character as it was pasted. $() would drop a line end.
  const printed = (control) => `'"$(printf '\\${control.charCodeAt(0).toString(8)}')"'`;
  if (isPlain(text)) return text;
  return `'${text.replaceAll("'", "'\\''").replace(/[\0-\t\v-\x1f\x7f]/g, printed)}'`;
}

export const daemonUrl = () => new URL(".", document.baseURI).href.slice(0, -1);

const shellCommand = (...pieces) => wrapped(pieces, " \\\n  ");

const bodyFields = ({ method, fields = {} }) => (method === "GET" ? [] : Object.entries(fields));

function objectLiteral(request, indent) {
  const members = bodyFields(request).map(([name, value]) => `${quote(name)}: ${quote(value)}`);
  return enclosed("{", members, "}", indent);
}

function curl(request) {
  const data = bodyFields(request).map((field) => field.join("="));
  const usualMethod = data.length > 0 ? "POST" : "GET";
  return shellCommand(
    "curl",
    request.method !== usualMethod && `-X ${request.method}`,
    shellQuote(urlOf(request)),
    hasKey() && '-H "Authorization: Bearer $RNGD_KEY"',
    ...data.map((pair) => `${isPlain(pair) ? "-d" : "--data-urlencode"} ${shellQuote(pair)}`));
}

function client({ command, fields = {} }) {
  // Apart from its option, a value with two dashes would be taken for the next.
  const option = ([name, value]) => `--${name}${value[0] === "-" ? "=" : " "}${shellQuote(value)}`;
  return command && shellCommand("rngd-client", ...command.map(shellQuote),
    ...Object.entries({ url: daemonUrl(), ...fields }).map(option));
}

const python = (request) => lines(
  hasKey() ? "import json, os" : "import json",
  request.method !== "GET" && "from urllib.parse import urlencode",
  "from urllib.request import Request, urlopen",
  "",
  request.method !== "GET" && `fields = ${objectLiteral(request, "          ")}`,
  "request = Request(",
  `    ${quote(urlOf(request))},`,
  request.method !== "GET" &&
    `    method=${quote(request.method)}, data=urlencode(fields).encode(),`,
  hasKey() && '    headers={"Authorization": "Bearer " + os.environ["RNGD_KEY"]},',
  ")",
  `print(json.load(urlopen(request))${request.member ? `[${quote(request.member)}]` : ""})`,
);

const javaScript = (request) => lines(
  request.method !== "GET" && `const fields = ${objectLiteral(request, "  ")};`,
  `const response = await fetch(${quote(urlOf(request))}, {`,
  `  method: ${quote(request.method)},`,
  request.method !== "GET" && "  body: new URLSearchParams(fields),",
  hasKey() && "  headers: { Authorization: `Bearer ${process.env.RNGD_KEY}` },",
  "});",
  "const reply = await response.json();",
  "if (!response.ok) throw new Error(reply.detail);",
  `console.log(JSON.stringify(reply${request.member ? `.${request.member}` : ""}));`,
);

/** Each gives a request's code, or nothing if it cannot make that request. */
export const LANGUAGES = {
  curl,
  "rngd-client": client,
  "Python package": (request) => request.packageCode,
  Python: python,
  JavaScript: javaScript,
};
