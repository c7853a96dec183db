// The script runs once in each frame. Those of one origin share their clock and records, so that they settle as one page.

const KEY = Symbol.for("fourup.shared");

/** @type {() => Map<string, unknown>} */
const parentsValues = () => {
  try {
    return Reflect.get(parent, KEY) ?? new Map();
  } catch {
    return new Map(); // The frame has an origin of its own.
  }
};

const values = parentsValues();
Object.defineProperty(window, KEY, { value: values, configurable: true });

export const isFrame = window !== parent;

// The page's one value of this name, which the first frame to ask provides.
/** @type {<Value>(name: string, value: Value) => Value} */
export const shared = (name, value) => {
  if (!values.has(name)) values.set(name, value);
  return /** @type {typeof value} */ (values.get(name));
};
