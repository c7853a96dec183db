// Calling the page's callbacks, and waiting for or stopping events.

// Reports a failure as the browser would for a callback, and goes on.
/** @type {<Values extends unknown[]>(callback: (...values: Values) => unknown, ...values: Values) => void} */
export const attempt = (callback, ...values) => {
  try {
    callback(...values);
  } catch (error) {
    reportError(error);
  }
};

/** @type {(target: EventTarget, ...types: string[]) => Promise<Event>} */
export const firstEvent = (target, ...types) =>
  new Promise((resolve) => types.forEach((type) => target.addEventListener(type, resolve, { once: true })));

/** @type {(event: Event) => unknown} */
export const stopIfTrusted = (event) => event.isTrusted && event.stopImmediatePropagation();
