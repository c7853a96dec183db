// The same random numbers on every load.

/** @type {(value: number) => number} */
const mixBits = (value) => {
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return (value ^ (value >>> 16)) >>> 0;
};

// Ids draw from a stream of their own: a chart that makes more ids at one width must not change the page's data.
/** @type {(state: number) => () => number} */
const stream = (state) => () => mixBits((state = (state + 0x9e3779b9) | 0));
const [forNumbers, forIds] = [stream(1), stream(2)];

Math.random = () => forNumbers() / 2 ** 32;
crypto.getRandomValues = (array) => {
  const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
  for (let at = 0; at < bytes.length; at++) bytes[at] = forIds();
  return array;
};
crypto.randomUUID = () =>
  /** @type {ReturnType<Crypto["randomUUID"]>} */ (
    "xxxxxxxx-xxxx-4xxx-axxx-xxxxxxxxxxxx".replace(/x/g, () => (forIds() % 16).toString(16))
  );
