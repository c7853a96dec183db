// Adds a chosen or dropped file to the corpus. The file goes to the server, and is never opened in this browser.

import { call } from "../api.js";
import { $ } from "../dom.js";
import { complain, toast } from "../feedback.js";

const PATIENCE_MS = 60_000;

/** Many files are called index.html. The time of saving keeps one from replacing another. @param {File} file */
function idOf(file) {
  const stem = file.name.replace(/\.\w+$/, "").replace(/[^a-z0-9]+/gi, "-").slice(0, 60).replace(/^-|-$/g, "");
  return `${stem || "page"}-${file.lastModified.toString(36)}`;
}

/** @param {HTMLInputElement} input @param {(id: string, how: { added: boolean }) => void} onAdded */
export function acceptUploads(input, onAdded) {
  const overlay = document.body.appendChild($(".drop"));

  /** @param {File[]} files */
  async function upload(files) {
    for (const file of files) {
      if (!/\.(html?|zip)$/i.test(file.name)) throw new Error(`${file.name} is not an HTML file or a ZIP archive.`);
      const body = new FormData();
      body.set("file", file);
      body.set("id", idOf(file));
      toast(`Adding ${file.name}…`, PATIENCE_MS);
      const { id } = await call("POST /v1/bundles", { body });
      toast(`Added ${file.name} to the corpus`);
      onAdded(id, { added: true });
    }
  }

  input.onchange = () => {
    upload([...(input.files ?? [])]).catch(complain);
    input.value = "";
  };
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault(); // Or the browser would open the file, and run its script.
      overlay.hidden = type !== "dragover";
      if (type === "drop") upload([...event.dataTransfer.files]).catch(complain);
    });
  }
}
