// Calls to the daemon. A request is { method, path, fields }, with a path relative to the page.

const RETRY_KEY_SECONDS = "3600";

// Held here alone: never in a URL, a snippet or the browser's storage.
let key = "";
let pendingCalls = 0;
let showWaiting = () => {};
const unansweredRetryKeys = new Map();

export const hasKey = () => key !== "";

export function setKey(value) {
  key = value;
}

/** `listener` is told whether any call is under way, whenever that may have changed. */
export function watchCalls(listener) {
  showWaiting = listener;
}

/** A refusal, or a failure to reach the daemon. `param` names the field at fault, if one is. */
export class Problem extends Error {
  constructor({ detail, param, status }) {
    super(detail);
    Object.assign(this, { param, status });
  }
}

export function streamPath(name) {
  // The browser would resolve these in the path, so the daemon could not refuse them itself.
  if (/^\.{0,2}$/.test(name)) {
    throw new Problem({ param: "name", detail: "Give a name that starts with a letter or digit." });
  }
  return `v1/streams/${encodeURIComponent(name)}`;
}

export function urlOf({ method, path, fields = {} }) {
  const url = new URL(path, document.baseURI);
  if (method === "GET") url.search = new URLSearchParams(fields);
  return url.href;
}

async function exchange(request, headers, checkHeaders) {
  const { method, fields } = request;
  // A form, as its values are read just as the user typed them: JSON would round a 64-bit seed.
  const body = method === "GET" ? undefined : new URLSearchParams(fields);
  const failing = (detail) => () => Promise.reject(new Problem({ detail }));
  const response = await fetch(urlOf(request), { method, headers, body })
    .catch(failing("The server does not answer. Is it running?"));

  try {
    if (response.ok) checkHeaders?.(response.headers);
  } catch (problem) {
    response.body.cancel();
    throw problem;
  }
  const reply = await response.json()
    .catch(failing(`The reply (HTTP ${response.status}) could not be read.`));
  if (!response.ok) throw new Problem(reply);
  return reply;
}

/** `checkHeaders` may throw, and the body is then left unread. */
export async function call(request, { headers = {}, checkHeaders } = {}) {
  const authorization = hasKey() && { Authorization: `Bearer ${key}` };

  showWaiting(++pendingCalls > 0);
  try {
    return await exchange(request, { ...headers, ...authorization }, checkHeaders);
  } finally {
    showWaiting(--pendingCalls > 0);
  }
}

/** For a call that moves a stream. Until it succeeds, asking again fetches the same draw. */
export async function callWithRetryKey(request, options) {
  const identity = JSON.stringify(request);
  const retryKey =
    unansweredRetryKeys.get(identity) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  const headers = { "Idempotency-Key": retryKey, "Rngd-Key-Lifetime": RETRY_KEY_SECONDS };

  unansweredRetryKeys.set(identity, retryKey);
  const reply = await call(request, { ...options, headers });
  unansweredRetryKeys.delete(identity);
  return reply;
}
