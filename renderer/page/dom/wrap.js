// Wrapping of the browser's own functions.

/**
 * Runs in place of a function. `proceed` calls the real one, with the same values unless it is given others.
 * @template Target
 * @typedef {(proceed: (...changed: unknown[]) => any, target: Target, values: any[]) => unknown} Around
 */

/**
 * Replaces a method, or an accessor's getter or setter.
 * @template {object} Target
 * @param {Target} prototype
 * @param {string} name
 * @param {Around<Target>} around
 * @param {"value" | "get" | "set"} part
 */
export const wrap = (prototype, name, around, part = "value") => {
  const descriptor = /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(prototype, name));
  const real = descriptor[part];
  /** @this {Target} @param {unknown[]} values */
  descriptor[part] = function (...values) {
    return around((...changed) => real.apply(this, changed.length ? changed : values), this, values);
  };
  Object.defineProperty(prototype, name, descriptor);
};
