// The families that can be held, and adding one.

import { call } from "./api.js";

export const textFamilies = async () => (await call("GET /v1/fonts", {})).filter((it) => it.for_text).map(({ id }) => id);

/** Uploads the files that were chosen, and gives their family. @param {HTMLInputElement} input */
export async function uploadFont(input) {
  const body = new FormData();
  for (const file of input.files ?? []) body.append("files", file);
  input.value = ""; // So that choosing the same files again is a change.
  return body.has("files") ? (await call("POST /v1/fonts", { body }))[0].id : null;
}
