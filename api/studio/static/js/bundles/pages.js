// The dialog in which a site's routes or stories are chosen, each to become a bundle.

import { call } from "../api.js";
import { $, clone, counted, fieldOf, fill, set } from "../dom.js";
import { Region, onSubmit, toast } from "../feedback.js";
import { thumbnail } from "../pictures.js";

/** @import { ListedPage } from "#api" */
/** @import { Choose } from "./uploads.js" */

const AT_ONCE = 24;

/** Gives the function that opens it for a bundle's site. @param {Choose} onChoose */
export function pageChooser(onChoose) {
  const dialog = $("dialog#pages");
  document.body.append(dialog);
  const [form, list, more] = [$("form.pages", dialog), $(".tiles", dialog), $(".more", dialog)];
  const [search, lacking] = [$("input[type=search]", form), $("input[name=allow_missing]", form)];
  const region = new Region($(".region", dialog), "The pages could not be listed");
  /** @type {Set<string>} */
  const chosen = new Set();
  /** @type {ListedPage[]} */
  let pages = [];
  let id = "";

  // Only an app's script knows all its routes, so one may be typed.
  function matching() {
    const [text, words] = [search.value.trim(), search.value.toLowerCase().split(/\s+/)];
    const found = pages.filter((page) => words.every((word) => `${page.name} ${page.tags}`.toLowerCase().includes(word)));
    return found.length || !text.startsWith("/") ? found : [{ id: text, path: text, name: text, tags: [] }];
  }

  function count() {
    const found = matching();
    const areAll = found.every(({ path }) => chosen.has(path));
    const onclick = () => {
      for (const { path } of found) chosen[areAll ? "delete" : "add"](path);
      for (const box of list.querySelectorAll("input")) box.checked = !areAll;
      count();
    };
    fill(form, {
      all: { textContent: areAll ? "Select none" : `Select all ${found.length.toLocaleString("en")}`, disabled: !found.length, onclick },
      add: { textContent: chosen.size ? `Add ${counted(chosen.size, "page")}` : "Add", disabled: !chosen.size },
    });
  }

  /** @param {ListedPage} page */
  function tile({ path, name }) {
    const onchange = (/** @type {Event} */ event) => {
      chosen[fieldOf(event).checked ? "add" : "delete"](path);
      count();
    };
    const picture = thumbnail(id, { path, allow_missing: lacking.value.trim() ? [lacking.value.trim()] : undefined });
    return clone("page-tile", { picture, name: name.replace(`${id} /`, "/"), chosen: { checked: chosen.has(path), onchange } });
  }

  const show = (from = 0) =>
    region.load(async (signal) => {
      if (!pages.length) pages = await call("GET /v1/bundles/{id}/pages", { path: { id }, signal });
      const found = matching();
      const tiles = found.slice(from, from + AT_ONCE).map(tile);
      if (from) list.append(...tiles);
      else set(list, tiles);
      set(more, from + AT_ONCE < found.length ? { onclick: () => show(from + AT_ONCE) } : null);
      count();
      if (!found.length) region.empty("No page matches", "Try another search, or type a route that starts with a slash.");
    });

  search.oninput = lacking.onchange = () => show();
  onSubmit(form, async () => {
    const json = { paths: [...chosen], allow_missing: [lacking.value.trim()].filter(Boolean) };
    const added = await call("POST /v1/bundles/{id}/pages", { path: { id }, json });
    dialog.close();
    toast(`Added ${counted(added.length, "page")} to the corpus`);
    onChoose(added[0].id, { added: true, reported: true, all: added.map(({ id }) => id) });
  });

  return (/** @type {string} */ site) => {
    [id, pages] = [site, []];
    chosen.clear();
    form.reset();
    set(list, []);
    count();
    fill(dialog, { title: `Choose pages of ${id}` }).showModal();
    show();
  };
}
