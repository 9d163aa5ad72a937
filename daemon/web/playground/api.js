// Calls to the daemon. A request is { method, path, fields }, with a path relative to the page.

// Held here alone: never in a URL, a snippet or the browser's storage.
let key = "";

export const hasKey = () => key !== "";

export function setKey(value) {
  key = value;
}

/** A refusal, or a failure to reach the daemon. `param` names the field at fault, if one is. */
export class Problem extends Error {
  constructor({ detail, param, status }) {
    super(detail);
    Object.assign(this, { param, status });
  }
}

export function urlOf({ method, path, fields = {} }) {
  const url = new URL(path, document.baseURI);
  // A comma is as valid as its escape, and easier to read in a snippet.
  if (method === "GET") url.search = String(new URLSearchParams(fields)).replaceAll("%2C", ",");
  return url.href;
}

// A form, as its values are read just as the user typed them: JSON would round a 64-bit seed.
export const bodyOf = ({ method, fields }) =>
  method === "GET" ? undefined : new URLSearchParams(fields);

export async function call(request) {
  const headers = hasKey() ? { Authorization: `Bearer ${key}` } : {};
  let response, reply;
  try {
    response = await fetch(urlOf(request), {
      method: request.method,
      headers,
      body: bodyOf(request),
    });
    reply = await response.json();
  } catch {
    const detail = response
      ? `The reply (HTTP ${response.status}) could not be read.`
      : "The server does not answer. Is it running?";
    throw new Problem({ detail });
  }
  if (!response.ok) throw new Problem(reply);
  return reply;
}
