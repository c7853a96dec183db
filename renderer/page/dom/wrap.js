// Wrapping of the browser's own functions.

// Replaces a method, or an accessor's getter or setter, with `around(proceed, target, values)`.
export const wrap = (prototype, name, around, part = "value") => {
  const descriptor = Object.getOwnPropertyDescriptor(prototype, name);
  const real = descriptor[part];
  descriptor[part] = function (...values) {
    return around((...changed) => real.apply(this, changed.length ? changed : values), this, values);
  };
  Object.defineProperty(prototype, name, descriptor);
};
