// Loading, empty and error states, and short confirmations.

import { Refusal } from "./api.js";
import { $, clone } from "./dom.js";

/** @import { Properties } from "./dom.js" */

const TOAST_MS = 2500;
const ERROR_TOAST_MS = 9000;

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** A part of the page that waits for the server. Its `data-state` is loading, ready, empty or failed. */
export class Region {
  /** @type {AbortController | undefined} */
  #controller;

  /** @param {HTMLElement} element @param {string} failure */
  constructor(element, failure) {
    this.element = element;
    this.failure = failure;
  }

  /**
   * Runs `work(signal)`, and aborts the work before it. A failure replaces the content, with a way to retry.
   * @param {(signal: AbortSignal) => unknown} work
   */
  async load(work) {
    this.abort();
    const { signal } = (this.#controller = new AbortController());
    this.#enter("loading");
    try {
      await work(signal);
      if (!signal.aborted && this.element.dataset.state === "loading") this.#enter("ready");
    } catch (error) {
      if (!signal.aborted) this.fail(error, () => this.load(work));
    }
  }

  abort() {
    this.#controller?.abort();
  }

  /** @param {unknown} error @param {() => void} retry */
  fail(error, retry) {
    const action = { textContent: "Try again", onclick: retry };
    this.#enter("failed", clone("notice", { title: this.failure, detail: messageOf(error), action }, { role: "alert" }));
  }

  /** @param {string} title @param {string} detail @param {Properties | null} action */
  empty(title, detail, action = null) {
    this.#enter("empty", clone("notice", { title, detail, action }));
  }

  /** @param {"loading" | "ready" | "empty" | "failed"} state @param {HTMLElement} [notice] */
  #enter(state, notice) {
    const old = this.element.querySelector(":scope > .notice");
    // The focus would go with the notice's button, back to the top of the page.
    if (old?.contains(document.activeElement)) Object.assign(this.element, { tabIndex: -1 }).focus();
    old?.remove();
    if (notice) this.element.prepend(notice);
    this.element.dataset.state = state;
  }
}

/** @type {number | undefined} */
let timer;

/** @param {string} text */
export function toast(text, duration = TOAST_MS) {
  const element = $("#toast");
  element.hidePopover(); // Showing it anew puts it above a dialog that has opened since.
  element.showPopover();
  element.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => element.hidePopover(), duration);
}

/** @param {unknown} error */
export const complain = (error) => toast(messageOf(error), ERROR_TOAST_MS);

/**
 * Runs `work` on submit, once at a time, and shows its failure in the form.
 * @param {HTMLFormElement} form @param {(values: Record<string, string>) => Promise<void>} work
 */
export function onSubmit(form, work) {
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    $(".error", form).textContent = "";
    try {
      await work(Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)])));
    } catch (error) {
      $(".error", form).textContent = messageOf(error);
      const field = error instanceof Refusal && form.elements.namedItem(error.field ?? "");
      if (field instanceof HTMLElement) field.focus();
    }
    form.ariaBusy = null;
  };
}

/** @param {number} milliseconds @param {AbortSignal} signal @returns {Promise<void>} */
export const pause = (milliseconds, signal) =>
  new Promise((resolve, reject) => setTimeout(() => (signal.aborted ? reject(signal.reason) : resolve()), milliseconds));
