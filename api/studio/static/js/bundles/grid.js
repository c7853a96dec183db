// The searchable grid of bundles, which also takes new ones.

import { given, send } from "../api.js";
import { $, badge, clone, counted, fieldOf, fill, set } from "../dom.js";
import { Region, pause } from "../feedback.js";
import { thumbnail } from "../pictures.js";
import { acceptUploads } from "./uploads.js";

/** @import { Entry } from "#api" */
/** @import { Values } from "../state.js" */
/** @import { Choose } from "./uploads.js" */

const PAGE = 48;
const MOST = 1000; // The API's largest page.
const TYPING_MS = 150;
/** @type {Record<string, "good" | "fair" | "bad">} */
const TONES = { good: "good", limited: "fair", unusable: "bad" };

/** @param {Entry} entry */
export const nameOf = (entry) => entry.name || entry.id;
/** @param {string | null} verdict */
export const verdictBadge = (verdict) => (verdict ? badge(verdict, TONES[verdict]) : null);

/**
 * `onFilter` gets a change of the filters, and `onChoose` the id of a bundle that was clicked or added.
 * @param {HTMLElement} root @param {{ onFilter(change: Values): void, onChoose: Choose }} handlers
 */
export function bundleGrid(root, { onFilter, onChoose }) {
  const region = new Region($(".region", root), "The bundles could not be listed");
  const [list, more] = [$(".tiles", root), $(".more", root)];

  /** @param {Entry} entry */
  function tile(entry) {
    const item = clone("bundle-tile", {
      picture: thumbnail(entry.id),
      name: nameOf(entry),
      verdict: verdictBadge(entry.verdict),
      description: entry.description || entry.id,
    });
    item.dataset.id = entry.id;
    item.onclick = () => onChoose(entry.id);
    return item;
  }

  /** With `again`, as many stay listed as are now. @param {Values} filters */
  const show = (filters, { offset = 0, again = false } = {}) =>
    region.load(async (signal) => {
      if (filters.q && !offset && !again) await pause(TYPING_MS, signal);
      const limit = again ? Math.min(Math.max(list.children.length, PAGE), MOST) : PAGE;
      const response = await send("GET /v1/bundles", { query: { ...filters, offset, limit }, signal });
      const tiles = (await response.json()).map(tile);
      const total = Number(response.headers.get("X-Total-Count"));
      if (offset) list.append(...tiles);
      else set(list, tiles);
      if (offset && tiles.length) $("button", tiles[0]).focus();
      fill(root, { count: counted(total, "bundle") });
      set(more, list.children.length < total ? { onclick: () => show(filters, { offset: list.children.length }) } : null);
      if (!total) {
        const advice = given(filters).length > 1 ? "Try fewer filters" : "Try another search";
        region.empty("No bundle matches", `${advice}, or drop an HTML file anywhere on this page.`);
      }
    });

  $(".filters", root).oninput = (event) => {
    const { name, value } = fieldOf(event);
    if (name) onFilter({ [name]: value });
  };
  acceptUploads($("input[accept]", root), $("input[webkitdirectory]", root), onChoose);
  return show;
}
