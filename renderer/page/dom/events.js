// Calling the page's callbacks, and waiting for or stopping events.

// Reports a failure as the browser would for a callback, and goes on.
export const attempt = (callback, ...values) => {
  try {
    callback(...values);
  } catch (error) {
    reportError(error);
  }
};

export const firstEvent = (target, ...types) =>
  new Promise((resolve) => types.forEach((type) => target.addEventListener(type, resolve, { once: true })));

export const stopIfTrusted = (event) => event.isTrusted && event.stopImmediatePropagation();
