// Adds chosen or dropped files and folders to the corpus. A file goes to the server, and is never opened in this browser.

import { call, send } from "../api.js";
import { $, badge, clone, fill, set } from "../dom.js";
import { complain, messageOf, toast } from "../feedback.js";
import { refresh } from "../state.js";
import { droppedFiles, zipOfChosen } from "./folders.js";
import { pageChooser } from "./pages.js";

/** @import { Uploaded } from "#api" */
/** @typedef {{ file: File, uploaded?: Uploaded, problem?: string }} Outcome */
/** @typedef {(id: string, how?: { added: boolean, reported?: boolean, all?: string[] }) => void} Choose */

const PATIENCE_MS = 60_000;
const STATUSES = /** @type {Record<string, string>} */ ({ unchanged: "already there", updated: "replaced" });

/** Only with an `id` does it replace a bundle. @param {File} file @param {string} [id] */
async function post(file, id) {
  if (!/\.(html?|zip)$/i.test(file.name)) throw new Error(`${file.name} is not an HTML file or a ZIP archive.`);
  const body = new FormData();
  body.set("file", file);
  if (id) body.set("id", id);
  return call("POST /v1/bundles", { body });
}

/** @param {HTMLInputElement} input @param {HTMLInputElement} folderInput @param {Choose} onChoose */
export function acceptUploads(input, folderInput, onChoose) {
  // They are moved out of the chooser, since they are needed while that is closed.
  const [overlay, report] = [$(".drop"), $("dialog#uploads")];
  document.body.append(overlay, report);
  const choosePages = pageChooser(onChoose);

  /** @param {File} file @param {string} id @param {string} namesake */
  async function replace(file, id, namesake) {
    const uploaded = await post(file, namesake);
    await send("DELETE /v1/bundles/{id}", { path: { id } });
    onChoose(uploaded.id, { added: true, reported: true });
    refresh();
    return uploaded;
  }

  /** @param {Outcome} outcome @returns {HTMLElement} */
  function row({ file, uploaded, problem }) {
    const item = clone("upload", { name: file.name, result: badge("refused", "bad"), detail: problem, open: null, replace: null });
    if (!uploaded) return item;
    const { id, status, namesake } = uploaded;
    const open = () => {
      report.close();
      if (uploaded.pages > 1) choosePages(id);
      else onChoose(id);
    };
    fill(item, { result: badge(STATUSES[status] ?? status, "good"), open: { ariaLabel: `Open ${id}`, onclick: open } });
    if (!namesake || status !== "added") return item;
    const onclick = () =>
      replace(file, id, namesake).then((replaced) => {
        const redrawn = row({ file, uploaded: replaced });
        item.replaceWith(redrawn);
        $("button", redrawn).focus();
      }, complain);
    const detail = `A different page is called ${namesake}, so this one is ${id}. Both are kept.`;
    return fill(item, { detail, replace: { textContent: `Replace ${namesake} instead`, onclick } });
  }

  /** @param {File[]} files */
  async function upload(files) {
    /** @type {Outcome[]} */
    const outcomes = [];
    for (const file of files) {
      toast(`Adding ${file.name}…`, PATIENCE_MS);
      outcomes.push(await post(file).then((uploaded) => ({ file, uploaded }), (error) => ({ file, problem: messageOf(error) })));
    }
    const last = outcomes.findLast(({ uploaded }) => uploaded)?.uploaded;
    const reported = !last || files.length > 1 || Boolean(last.namesake && last.status === "added");
    const isSite = !reported && last.pages > 1;
    if (last) onChoose(last.id, { added: true, reported: reported || isSite, all: outcomes.flatMap(({ uploaded }) => uploaded?.id ?? []) });
    if (isSite) choosePages(last.id);
    if (!reported) return toast(last.status === "added" ? `Added ${files[0].name} to the corpus` : `${files[0].name} is in the corpus already`);
    $("#toast").hidePopover();
    const refused = outcomes.filter(({ problem }) => problem);
    fill(report, { title: refused.length ? `${refused.length} of ${files.length} could not be added` : "Added to the corpus" });
    set($("ul", report), [...refused, ...outcomes.filter(({ uploaded }) => uploaded)].map(row));
    if (!report.open) report.showModal();
  }

  input.onchange = () => {
    if (input.files?.length) upload([...input.files]);
    input.value = "";
  };
  folderInput.onchange = () => {
    if (folderInput.files?.length) zipOfChosen([...folderInput.files]).then((zip) => upload([zip]), complain);
    folderInput.value = "";
  };
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      overlay.hidden = type !== "dragover";
      if (type === "drop" && !event.defaultPrevented) droppedFiles(event.dataTransfer).then(upload, complain);
      event.preventDefault(); // Or the browser would open the file, and run its script.
    });
  }
}
