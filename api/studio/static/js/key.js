// Asks for the API key where the server has one. Calls wait until it is given.

import { authorise } from "./api.js";
import { $ } from "./dom.js";

const STORED = "fourup-key";
const dialog = $("dialog#key");
const form = $("form", dialog);
/** @type {Promise<void> | null} */
let asking = null;

function ask(problem = "") {
  $(".error", form).textContent = problem;
  form.reset();
  dialog.showModal();
  asking = new Promise((resolve) => {
    form.onsubmit = (event) => {
      event.preventDefault();
      sessionStorage.setItem(STORED, $("input", form).value.trim());
      asking = null;
      dialog.close();
      resolve();
    };
  });
}

dialog.onclose = () => asking && !dialog.open && dialog.showModal();
// The dialog that opened last is on top, and one that waits for the key would hide this one.
addEventListener(
  "toggle",
  ({ target }) => {
    if (!asking || target === dialog || !(target instanceof HTMLDialogElement && target.open)) return;
    dialog.close();
    dialog.showModal();
  },
  { capture: true },
);
if ("locked" in dialog.dataset && !sessionStorage.getItem(STORED)) ask();

authorise({
  async key() {
    await asking;
    return sessionStorage.getItem(STORED);
  },
  refused(key) {
    // Several calls may come back refused, some of them after a new key has been typed.
    if (asking || key !== sessionStorage.getItem(STORED)) return;
    sessionStorage.removeItem(STORED);
    ask(key ? "That is not this server's key." : "");
  },
});
