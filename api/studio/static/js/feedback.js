// Loading, empty and error states, and short confirmations.

import { $, clone } from "./dom.js";

const TOAST_MS = 2500;
const ERROR_TOAST_MS = 9000;

/** A part of the page that waits for the server. Its `data-state` is loading, ready, empty or failed. */
export class Region {
  #controller;

  constructor(element, failure) {
    this.element = element;
    this.failure = failure;
  }

  /** Runs `work(signal)`, and aborts the work before it. A failure replaces the content, with a way to retry. */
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

  fail(error, retry) {
    const action = { textContent: "Try again", onclick: retry };
    this.#enter("failed", clone("notice", { title: this.failure, detail: error.message, action }, { role: "alert" }));
  }

  empty(title, detail, action = null) {
    this.#enter("empty", clone("notice", { title, detail, action }));
  }

  #enter(state, notice) {
    $(":scope > .notice", this.element)?.remove();
    if (notice) this.element.prepend(notice);
    this.element.dataset.state = state;
  }
}

let timer;

export function toast(text, duration = TOAST_MS) {
  const element = $("#toast");
  element.hidePopover(); // Showing it anew puts it above a dialog that has opened since.
  element.showPopover();
  element.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => element.hidePopover(), duration);
}

export const complain = (error) => toast(error.message, ERROR_TOAST_MS);

/** Runs `work` on submit, once at a time, and shows its failure in the form. */
export function onSubmit(form, work) {
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    $(".error", form).textContent = "";
    try {
      await work(Object.fromEntries(new FormData(form)));
    } catch (error) {
      $(".error", form).textContent = error.message;
      form.elements[error.field]?.focus?.();
    }
    form.ariaBusy = null;
  };
}

export const pause = (milliseconds, signal) =>
  new Promise((resolve, reject) => setTimeout(() => (signal.aborted ? reject(signal.reason) : resolve()), milliseconds));
