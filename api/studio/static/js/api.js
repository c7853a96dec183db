// Calls to fourup's public HTTP API.

export const ROOT = new URL("../../", import.meta.url);

let credentials = null;

/** The pick page never calls this, so it never sends a key. */
export function authorise(source) {
  credentials = source;
}

/** A signed URL names the server's public address, which may not be the one that this page came from. */
export const local = (url) => new URL(url.replace(/^https?:.*\/(?=v1\/)/, ""), ROOT).href;

export const given = (values) => Object.entries(values).filter(([, value]) => value != null && value !== "");

export function path(parts, ...values) {
  return String.raw({ raw: parts }, ...values.map((value) => (value?.constructor === Object ? new URLSearchParams(given(value)) : encodeURIComponent(value))));
}

/** Rejects with an error whose message is for people, and whose `status` and `field` are the problem's. */
export async function request(url, { json, ...options } = {}) {
  const key = await credentials?.key();
  const headers = { ...(key && { Authorization: `Bearer ${key}` }), ...(json && { "Content-Type": "application/json" }) };
  const body = json ? JSON.stringify(json) : options.body;
  const response = await fetch(local(url), { method: body ? "POST" : "GET", ...options, headers, body }).catch((error) => {
    throw options.signal?.aborted ? error : new Error("The server cannot be reached. Check your connection.");
  });
  if (response.ok) return response;
  if (response.status === 401 && credentials) {
    credentials.refused(key);
    return request(url, { json, ...options });
  }
  const problem = await response.json().catch(() => ({}));
  const message = problem.detail ?? `The server answered with status ${response.status}.`;
  throw Object.assign(new Error(message), { status: response.status, field: problem.field });
}

export const call = async (url, options) => (await request(url, options)).json();
