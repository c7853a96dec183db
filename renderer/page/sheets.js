// Lists the declaration blocks that apply to the page, and makes the edits that renderer/css works out for them.

const MAX_COUNTED = 500;
const PSEUDO = /(?<!\\)(?:::[\w-]+(?:\([^()]*\))?|:(?:before|after)(?![\w-]))/g;
const SVG_PAINTS = ["fill", "stroke", "stop-color", "color", "font-family"];

const blocks = [];
const edited = new Map(); // Style declarations, with their whole text after the edits.

// The browser cannot spell a shorthand that holds var() once a longhand has overridden a part of it.
const isLossy = (text) => /: ;|: {1,2}!important/.test(text);

const sheetsOf = (root) =>
  [...root.styleSheets, ...root.adoptedStyleSheets].filter((sheet) => sheet !== stillSheet && sheet !== skinSheet);

const rulesOf = (parent) => {
  try {
    return (parent.styleSheet ?? parent).cssRules ?? [];
  } catch {
    return []; // A sheet from another origin.
  }
};

const eachRule = (parent, visit, outer = "") => {
  for (const rule of rulesOf(parent)) {
    let selector = outer;
    if (rule instanceof CSSStyleRule) {
      selector = outer ? rule.selectorText.replaceAll(/(?<!\\)&/g, `:is(${outer})`) : rule.selectorText;
    }
    if (rule.style && selector) visit(rule, selector);
    eachRule(rule, visit, rule instanceof CSSKeyframesRule ? `@keyframes ${rule.name}` : selector);
  }
};

// The selector and own declarations of each rule in a stylesheet's text that holds a var().
const rulesIn = (text) => {
  const [open, found] = [[{ body: "" }], []];
  for (const [piece] of text.matchAll(/\/\*[^]*?\*\/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\\.|[^{}"'/\\]+|[^]/g)) {
    const rule = open.at(-1);
    if (piece === "{") {
      const start = rule.body.lastIndexOf(";") + 1;
      found.push({ selector: rule.body.slice(start), body: "" });
      rule.body = rule.body.slice(0, start);
      open.push(found.at(-1));
    } else if (piece === "}") open.length = Math.max(open.length - 1, 1);
    else if (!piece.startsWith("/*")) rule.body += piece;
  }
  return found.filter(({ body }) => body.includes("var("));
};

const sources = new Map();

// A lossy rule's declarations as its author wrote them, found by what the browser makes of each candidate.
const sourceOf = async (rule) => {
  const sheet = rule.parentStyleSheet;
  const spelling = (it) => `${it?.selectorText?.replaceAll("& ", "")}{${it?.style?.cssText}`;
  if (!sources.has(sheet)) {
    const text = sheet.href ? await (await realFetch(sheet.href)).text() : (sheet.ownerNode?.textContent ?? "");
    const scratch = new CSSStyleSheet();
    const parsed = ({ selector, body }) => (scratch.replaceSync(`${selector}{${body}}`), spelling(scratch.cssRules[0]));
    sources.set(
      sheet,
      rulesIn(text).map((it) => ({ body: it.body, parsed: parsed(it) })),
    );
  }
  const at = sources.get(sheet).findIndex(({ parsed }) => parsed === spelling(rule));
  return at < 0 ? rule.style.cssText : sources.get(sheet).splice(at, 1)[0].body;
};

const matching = (root, selector) => {
  if (selector.startsWith("@keyframes ")) {
    const playing = root.getAnimations().filter((it) => `@keyframes ${it.animationName}` === selector);
    return playing.map((it) => it.effect.target);
  }
  try {
    const plain = selector.replace(PSEUDO, (_, at) => (/^$|[\s,(>+~]/.test(selector[at - 1] ?? "") ? "*" : ""));
    return root.host && /:host|::slotted/.test(selector) ? [root.host] : [...root.querySelectorAll(plain)];
  } catch {
    return [];
  }
};

// What the browser paints unasked, and what SVG attributes paint, as rules that lose to every rule of the page's.
// The attributes themselves stay, since stylesheets select by them.
const addDefaults = () => {
  const html = document.documentElement;
  const { color, colorScheme, fontFamily } = styleOf(html);
  const isBare = (element) => !element || styleOf(element).background.startsWith("rgba(0, 0, 0, 0) none");
  const isDark = colorScheme === "dark" || (colorScheme.includes("dark") && config.mode === "dark");
  const canvas = isBare(html) && isBare(document.body) ? `background-color:${isDark ? "#121212" : "#fff"}` : "";
  const rules = new Set([`html{color:${color};font-family:${fontFamily};${canvas}}`]);
  const paints = SVG_PAINTS.map((name) => `[${name}]`).join();
  for (const shape of document.querySelectorAll(`:is(svg, svg *):is(${paints}):not(:is(mask, filter) *)`)) {
    for (const name of SVG_PAINTS) {
      const value = shape.getAttribute(name);
      if (!value || /^(?:none|currentcolor|url.*)$|[{};]/i.test(value) || !CSS.supports(name, value)) continue;
      rules.add(`${shape.localName}[${name}="${CSS.escape(value)}"]:not(:is(mask, filter) *){${name}:${value}}`);
    }
  }
  const isUnset = (element) => styleOf(element).fill === "rgb(0, 0, 0)";
  const bare = "svg:not([fill], svg *, :has(mask))";
  const drawings = [...document.querySelectorAll(bare)];
  const drawsBlack = (drawing) => [...drawing.querySelectorAll("text,path:not(defs *)")].some(isUnset);
  if (drawings.some(drawsBlack) && drawings.every((it) => isUnset(it.parentElement))) rules.add(`${bare}{fill:#000}`);
  const style = document.querySelector("style[data-fourup]") ?? document.createElement("style");
  style.dataset.fourup = "";
  style.textContent = `@layer fourup{${STYLES.defaults}${[...rules].join("")}}`;
  (document.head ?? html).prepend(style);
};

const isRoot = (element) => element === document.documentElement || element === document.body;

// Returns what the host has yet to rewrite.
const collect = async () => {
  addDefaults();
  for (const root of roots) {
    for (const sheet of sheetsOf(root)) {
      eachRule(sheet, (rule, selector) => {
        const elements = rule.style.length ? matching(root, selector) : [];
        const pseudo = /::?(?:before|after)$/.exec(selector)?.[0];
        if (elements.length)
          blocks.push({ rule, style: rule.style, selector, text: rule.style.cssText, elements, pseudo });
      });
    }
  }
  for (const element of everything("[style]:not(:is(mask, filter) *)")) {
    blocks.push({
      element,
      style: element.style,
      selector: "",
      text: element.getAttribute("style"),
      elements: [element],
    });
  }
  const fresh = new Map();
  for (const block of blocks) {
    if (edited.has(block.style)) continue;
    block.key = `${block.selector}{${block.text}`;
    if (block.rule && isLossy(block.text)) block.text = await sourceOf(block.rule);
    const { key, selector, text, elements } = block;
    const count = Math.min((fresh.get(key)?.count ?? 0) + elements.length, MAX_COUNTED);
    if (!fresh.has(key) || !block.rule) fresh.set(key, { key, selector, text, count, root: elements.every(isRoot) });
  }
  const body = styleOf(document.body ?? document.documentElement);
  const names = new Set(blocks.flatMap(({ text }) => text.match(/--[\w-]+/g) ?? []));
  const values = [...names].map((name) => [name, body.getPropertyValue(name)]).filter(([, value]) => value);
  return { blocks: [...fresh.values()], values: Object.fromEntries(values), font: body.fontFamily };
};

const edit = ({ element, style }, { text, edits }) => {
  const added = edits.map(([name, value, important]) => `${name}:${value}${important ? "!important" : ""}`);
  const whole = [text, ...added].join(";");
  if (element && !isLossy(text)) element.setAttribute("style", whole);
  else for (const [name, value, important] of edits) style.setProperty(name, value, important ? "important" : "");
  edited.set(style, whole);
};

const applyEdits = (byKey) => {
  for (const block of blocks) if (byKey[block.key] && !edited.has(block.style)) edit(block, byKey[block.key]);
};

// On a later load the edits are known. They go in before script measures anything, so that it measures the theme.
const dressEarly = (byKey) => {
  const selectors = new Set(Object.keys(byKey).map((key) => key.slice(0, key.indexOf("{"))));
  const done = new WeakMap();
  return () => {
    for (const sheet of roots.flatMap(sheetsOf)) {
      if (done.get(sheet) === rulesOf(sheet).length) continue;
      done.set(sheet, rulesOf(sheet).length);
      eachRule(sheet, ({ style }, selector) => {
        const known = selectors.has(selector) && !edited.has(style) && byKey[`${selector}{${style.cssText}`];
        if (known) edit({ style }, known);
      });
    }
  };
};
