// Runs before a live page's own script, and keeps what the page gives the browser and nobody can read back.

/**
 * @typedef {object} Records
 * @property {WeakMap<Element, ShadowRoot>} shadows Closed ones too.
 * @property {WeakMap<CSSRule, { given: string, read: string }>} rules The browser drops a shorthand that holds a
 *   variable when it writes a rule out.
 * @property {WeakMap<CSSStyleSheet, string>} sheets
 * @property {WeakMap<FontFace, string>} fonts The `src` of each font that script made.
 */

const KEY = Symbol.for("fourup.records");

/** @type {() => Records} */
export const records = () =>
  Reflect.get(window, KEY) ?? { shadows: new WeakMap(), rules: new WeakMap(), sheets: new WeakMap(), fonts: new WeakMap() };

/** @type {(owner: any, name: string, after: (self: any, given: any[], result: any) => unknown) => void} */
const watch = (owner, name, after) => {
  owner[name] = new Proxy(owner[name], {
    apply(real, self, given) {
      const result = Reflect.apply(real, self, given);
      after(self, given, result);
      return result;
    },
  });
};

/** @type {(source: string | ArrayBuffer | ArrayBufferView) => string} */
const fontSource = (source) => {
  if (typeof source === "string") return source;
  const bytes = ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source);
  return `url("data:font/ttf;base64,${bytes.toBase64()}")`;
};

export const startRecording = () => {
  const kept = records();
  Object.defineProperty(window, KEY, { value: kept });
  watch(Element.prototype, "attachShadow", (host, _, root) => kept.shadows.set(host, root));
  watch(CSSStyleSheet.prototype, "insertRule", (sheet, [given], index) =>
    kept.rules.set(sheet.cssRules[index], { given, read: sheet.cssRules[index].cssText }),
  );
  for (const name of ["replace", "replaceSync"])
    watch(CSSStyleSheet.prototype, name, (sheet, [given]) => kept.sheets.set(sheet, given));
  window.FontFace = new Proxy(FontFace, {
    construct(real, given) {
      const face = Reflect.construct(real, given);
      kept.fonts.set(face, fontSource(given[1]));
      return face;
    },
  });
  // WebGL otherwise clears its canvas once it has been shown.
  HTMLCanvasElement.prototype.getContext = new Proxy(HTMLCanvasElement.prototype.getContext, {
    apply: (real, self, [kind, options]) => Reflect.apply(real, self, [kind, { ...options, preserveDrawingBuffer: true }]),
  });
};
