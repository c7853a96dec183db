// Observers that report in virtual frames. The browser's own report in real ones, which come at no fixed time.

import { attempt, stopIfTrusted } from "../dom/events.js";
import { boxOf, styleOf } from "../dom/native.js";
import { changes } from "../dom/roots.js";
import { shared } from "../dom/shared.js";
import { clock } from "./clock.js";
import { readLayout } from "./reads.js";

/** @type {Set<Observer>} */
export const observers = shared("observers", new Set());
export const lifecycle = shared("lifecycle", { settled: false });

class Observer {
  #callback;
  /** @type {Map<Element, unknown>} */
  #targets = new Map();
  /** @param {(entries: any[], observer: any) => void} callback */
  constructor(callback) {
    this.#callback = callback;
  }
  /** @param {Element} target */
  observe(target) {
    if (!(target instanceof Element)) throw new TypeError("Only an element can be observed.");
    this.#targets.set(target, null);
    observers.add(this);
    changes.count++;
  }
  /** @param {Element} target */
  unobserve(target) {
    this.#targets.delete(target);
  }
  disconnect() {
    this.#targets.clear();
  }
  takeRecords() {
    return [];
  }
  /**
   * @abstract
   * @param {Element} _target
   * @returns {[state: unknown, entry: () => object]} An entry is made whenever the state has changed.
   */
  read(_target) {
    throw new TypeError("Each kind of observer reads for itself.");
  }
  deliver() {
    const entries = [];
    for (const [target, before] of this.#targets) {
      const [now, entry] = this.read(target);
      if (now === before) continue;
      this.#targets.set(target, now);
      entries.push({ target, ...entry() });
    }
    if (entries.length) attempt(this.#callback.bind(this), entries, this);
    return entries.length > 0;
  }
}

window.ResizeObserver = class ResizeObserver extends Observer {
  /** @type {Observer["read"]} */
  read(target) {
    readLayout();
    const style = styleOf(target);
    /** @type {(...names: string[]) => number} */
    const sum = (...names) => names.reduce((total, name) => total + (parseFloat(Reflect.get(style, name)) || 0), 0);
    const across = sum("paddingLeft", "paddingRight", "borderLeftWidth", "borderRightWidth");
    const down = sum("paddingTop", "paddingBottom", "borderTopWidth", "borderBottomWidth");
    const padded = style.boxSizing === "border-box" ? 1 : 0;
    const shown = target.checkVisibility() ? 1 : 0;
    const width = shown * Math.max(sum("width") - padded * across, 0);
    const height = shown * Math.max(sum("height") - padded * down, 0);
    /** @type {(inlineSize: number, blockSize: number) => ResizeObserverSize[]} */
    const size = (inlineSize, blockSize) => [{ inlineSize, blockSize }];
    return [
      `${width} ${height}`,
      () => ({
        contentRect: new DOMRectReadOnly(sum("paddingLeft"), sum("paddingTop"), width, height),
        contentBoxSize: size(width, height),
        borderBoxSize: size(width + shown * across, height + shown * down),
        devicePixelContentBoxSize: size(Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)),
      }),
    ];
  }
};

// Everything counts as in view, so that what is revealed or loaded lazily is there at every density and in a full
// page. Only an observer of a narrow band, which picks the current section for a menu, gets the true answer.
// @ts-expect-error It has no scrollMargin, which could change none of its answers.
window.IntersectionObserver = class IntersectionObserver extends Observer {
  /**
   * @param {IntersectionObserverCallback} callback
   * @param {IntersectionObserverInit} options
   */
  constructor(callback, { root = null, rootMargin = "0px", threshold = 0 } = {}) {
    super(callback);
    this.root = root;
    this.rootMargin = rootMargin;
    this.thresholds = [threshold].flat();
  }
  /** @type {Observer["read"]} */
  read(target) {
    const [top, , bottom = top] = String(this.rootMargin).trim().split(/\s+/);
    /** @type {(margin: string) => number} */
    const inset = (margin) => -(margin.endsWith("%") ? innerHeight / 100 : 1) * parseFloat(margin);
    let isIntersecting = target.checkVisibility();
    if (target.id && inset(top) + inset(bottom) >= innerHeight / 2) {
      const box = target.getBoundingClientRect();
      isIntersecting &&= box.bottom >= inset(top) && box.top <= innerHeight - inset(bottom);
    }
    const entry = () => ({
      isIntersecting,
      intersectionRatio: Number(isIntersecting),
      time: clock.now,
      boundingClientRect: boxOf(target),
      intersectionRect: boxOf(target),
      rootBounds: new DOMRectReadOnly(0, 0, innerWidth, innerHeight),
    });
    return [isIntersecting, entry];
  }
};

window.MutationObserver = class MutationObserver extends window.MutationObserver {
  /** @param {MutationCallback} callback */
  constructor(callback) {
    super((...values) => lifecycle.settled || callback.apply(this, values));
  }
};

for (const type of ["scroll", "scrollend", "resize", "animationstart", "animationend", "animationiteration"]) {
  addEventListener(type, stopIfTrusted, true);
}
