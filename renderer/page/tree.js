// The document together with its shadow trees, and wrapping of the browser's own functions.

const roots = [document];
const everything = (selector) => roots.flatMap((root) => [...root.querySelectorAll(selector)]);
const styleOf = window.getComputedStyle.bind(window);
const realBox = Element.prototype.getBoundingClientRect;
const boxOf = (element) => realBox.call(element);

// Replaces a method, or an accessor's getter or setter, with `around(proceed, target, values)`.
const wrap = (prototype, name, around, part = "value") => {
  const descriptor = Object.getOwnPropertyDescriptor(prototype, name);
  const real = descriptor[part];
  descriptor[part] = function (...values) {
    return around((...changed) => real.apply(this, changed.length ? changed : values), this, values);
  };
  Object.defineProperty(prototype, name, descriptor);
};

const changes = { count: 0 };
const watcher = new MutationObserver((records) => {
  for (const { type, target, attributeName, oldValue } of records) {
    if (type !== "attributes" || target.getAttribute(attributeName) !== oldValue) changes.count++;
  }
});
const watch = (root) => watcher.observe(root, { subtree: true, childList: true, characterData: true, attributeOldValue: true });
watch(document);

const addRoot = (root) => {
  if (!roots.includes(root)) (roots.push(root), watch(root), adopt(root));
  return root;
};
wrap(Element.prototype, "attachShadow", (proceed) => addRoot(proceed()));

// Shadow trees that the parser made.
const findRoots = () => {
  for (const root of roots) for (const element of root.querySelectorAll("*")) element.shadowRoot && addRoot(element.shadowRoot);
};

const [stillSheet, skinSheet] = [new CSSStyleSheet(), new CSSStyleSheet()];
stillSheet.replaceSync(STYLES.still);
const adopt = (root) => {
  if (!root.adoptedStyleSheets.includes(skinSheet)) root.adoptedStyleSheets.push(stillSheet, skinSheet);
};
adopt(document);
