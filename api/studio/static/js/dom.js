// Markup comes from the page's <template>s. Data enters it only as text or as properties, never as HTML.

export const $ = (selector, root = document) => root.querySelector(selector);
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];
export const slot = (name, root) => $(`[data-slot="${name}"]`, root);

/** Text and nodes become the content, an object sets properties, and null hides the element. */
export function set(element, value) {
  element.hidden = value == null;
  if (value?.constructor === Object) Object.assign(element, value);
  else if (value != null) replaceContent(element, [value].flat());
  return element;
}

/** A button that redraws its own list hands the focus to its successor. */
function replaceContent(element, content) {
  const focused = [...element.children].indexOf(document.activeElement);
  element.replaceChildren(...content);
  element.children[focused]?.focus({ preventScroll: true });
}

export function fill(root, slots) {
  for (const [name, value] of Object.entries(slots)) set(slot(name, root), value);
  return root;
}

export function clone(template, slots = {}, properties = {}) {
  const element = document.importNode(document.getElementById(template).content.firstElementChild, true);
  return Object.assign(fill(element, slots), properties);
}

export function styled(element, variables) {
  for (const [name, value] of Object.entries(variables)) element.style.setProperty(`--${name}`, value);
  return element;
}

/** The properties of a badge. Its tone is good, fair, bad or plain. */
export const badge = (textContent, tone = "plain") => ({ textContent, className: `badge ${tone}` });

export function check(name, value, root = document) {
  for (const radio of $$(`input[name="${name}"]`, root)) radio.checked = radio.value === String(value);
}

export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
