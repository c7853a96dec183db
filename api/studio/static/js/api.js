// Calls to fourup's public HTTP API. Routes, bodies and answers are checked against its OpenAPI document.

/** @import { Address, Options, Result, Route } from "./types.js" */
/** @typedef {{ key(): Promise<string | null>, refused(key?: string | null): void }} Credentials */

export const ROOT = new URL("../../", import.meta.url);

/** @type {Credentials | null} */
let credentials = null;

/** A call that the server refused. Its message is for people. */
export class Refusal extends Error {
  /** @param {number} status @param {{ detail?: string, field?: string }} problem */
  constructor(status, { detail, field }) {
    super(detail ?? `The server answered with status ${status}.`);
    this.status = status;
    this.field = field;
  }
}

/** @param {unknown} error @param {number[]} statuses */
export const refusedWith = (error, ...statuses) => error instanceof Refusal && statuses.includes(error.status);

/** The pick page never calls this, so it never sends a key. @param {Credentials} source */
export function authorise(source) {
  credentials = source;
}

/** A signed URL names the server's public address, which may not be the one that this page came from. @param {string} url */
export const local = (url) => new URL(url.replace(/^https?:.*\/(?=v1\/)/, ""), ROOT).href;

/** The entries that have a value, as text. @param {object} values @returns {[string, string][]} */
export const given = (values) =>
  Object.entries(values)
    .filter(([, value]) => value != null && value !== "")
    .map(([name, value]) => [name, String(value)]);

/** @template {Route} R @param {R} route @param {Address<R>} address */
export function urlOf(route, address) {
  const { path = {}, query = {} } = /** @type {{ path?: Record<string, string>, query?: object }} */ (address);
  const search = new URLSearchParams(given(query));
  return route.replace(/^\w+ \//, "").replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(path[name])) + (search.size ? `?${search}` : "");
}

/**
 * Fetches a URL, such as one that the server gave.
 * @param {string} url
 * @param {{ method?: string, json?: unknown, body?: BodyInit, signal?: AbortSignal }} options
 * @returns {Promise<Response>}
 */
export async function request(url, options = {}) {
  const { method, json, signal } = options;
  const key = await credentials?.key();
  const headers = new Headers();
  if (key) headers.set("Authorization", `Bearer ${key}`);
  if (json) headers.set("Content-Type", "application/json");
  const response = await fetch(local(url), { method, headers, signal, body: json ? JSON.stringify(json) : options.body }).catch((error) => {
    throw signal?.aborted ? error : new Error("The server cannot be reached. Check your connection.");
  });
  if (response.ok) return response;
  if (response.status === 401 && credentials) {
    credentials.refused(key);
    return request(url, options);
  }
  throw new Refusal(response.status, await response.json().catch(() => ({})));
}

/**
 * Calls a route, for a caller that needs the headers or a body that is not JSON.
 * @template {Route} R @param {R} route @param {Options<R>} options
 * @returns {Promise<Omit<Response, "json"> & { json(): Promise<Result<R>> }>}
 */
export const send = (route, options) => request(urlOf(route, options), { ...options, method: route.split(" ")[0] });

/** @template {Route} R @param {R} route @param {Options<R>} options */
export const call = async (route, options) => (await send(route, options)).json();
