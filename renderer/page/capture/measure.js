// Reads the content, the computed styles and the layout faults of a settled page. It changes nothing.
// It runs in a world of its own, where no function is overridden, so it is linked apart from main.js.

/** @import { Measured, MeasuredClip, MeasuredRun, MeasuredStyle, MeasuredTarget } from "../messages.js" */

/**
 * What the children of an element stand on, fade by and are cut by.
 * @typedef {object} PassedOn
 * @property {string[]} ground
 * @property {number} opacity
 * @property {string[]} overflow
 * @property {boolean} floats
 * @property {boolean} shortens
 */

/** @typedef {Pick<PassedOn, "ground" | "opacity">} Above */
/** @typedef {{ x: number[], y: number[], shortens: boolean, hides?: boolean }} Clip */
/** @typedef {HTMLElement & Partial<Pick<SVGElement, "ownerSVGElement"> & HTMLInputElement>} AnyElement */

// Reading styles is most of the cost, and rows repeat. Three of a kind show first, odd and even.
const PER_KIND = 3;
const MAX_SAMPLES = 3000;
const MAX_FAULTS = 20;
const MIN_TARGET = 24; // WCAG 2.2, success criterion 2.5.8.
const HAIRLINE = 3; // A filled box this thin is a divider, not a surface.
const PARKED = -5000; // Chart libraries measure their labels in a box far off the page.
const CLEAR = "rgba(0, 0, 0, 0)";
const SIDES = /** @type {const} */ (["Top", "Right", "Bottom", "Left"]);
const UNSEEN = new Set(["script", "style", "template", "noscript", "defs", "title", "desc", "clipPath", "mask"]);
const OBJECTS = new Set(["img", "svg", "canvas", "video", "iframe", "input", "select", "textarea", "button", "hr"]);
const MARKS = new Set(["path", "rect", "circle", "ellipse", "polygon", "polyline", "image", "use"]);
const WORDLESS = new Set(["checkbox", "radio", "range", "color", "image"]);
const CONTROLS =
  "a[href],button,input,select,textarea,summary,[role=button],[role=tab],[role=switch],[role=checkbox],[role=radio]";
const DORMANT = "[aria-hidden=true],[inert],:disabled,[aria-disabled=true],[data-disabled]";

/** @type {(text: string, seed: number) => number} */
const hash = (text, seed) => {
  for (let at = 0; at < text.length; at++) seed = Math.imul(seed ^ text.charCodeAt(at), 16777619);
  return seed >>> 0;
};
/** @type {(element: Element) => string} */
const nameOf = (element) => [element.localName, ...[...element.classList].slice(0, 3)].join(".").slice(0, 60);
/** @type {(text: string) => string} */
const excerpt = (text) => text.replace(/\s+/g, " ").trim().slice(0, 40);
/**
 * @param {Node} node
 * @returns {node is Text}
 */
const isWritten = (node) => node.nodeType === Node.TEXT_NODE && /** @type {Text} */ (node).data.trim() !== "";

/** @type {() => Measured} */
export const measure = () => {
  /** @type {string[]} */
  const words = [];
  /** @type {string[]} */
  const structure = [];
  /** @type {string[]} */
  const labels = [];
  /** @type {Map<number, { count: number, own: PassedOn, hidden: boolean }>} */
  const kinds = new Map();
  /** @type {Map<string, MeasuredStyle>} */
  const styles = new Map();
  /** @type {Map<string, MeasuredRun>} */
  const runs = new Map();
  /** @type {MeasuredClip[]} */
  const clipped = [];
  /** @type {MeasuredTarget[]} */
  const targets = [];
  const range = document.createRange();
  let marks = 0;
  let samples = 0;

  /** @type {(element: AnyElement, style: CSSStyleDeclaration, key: number, above: Above, hasText: boolean) => void} */
  const sample = (element, style, key, above, hasText) => {
    /** @type {Omit<MeasuredStyle, "where" | "keys">} */
    const read = { under: above.ground };
    if (element.ownerSVGElement) {
      if (hasText) read.ink = style.fill;
      else if (element.localName !== "line") read.fill = style.fill;
      if (style.stroke !== "none") read.stroke = style.stroke;
    } else {
      if (hasText) read.ink = style.color;
      const fill = style.backgroundColor;
      if (fill !== CLEAR) {
        const thin = Math.min(element.offsetWidth, element.offsetHeight) <= HAIRLINE;
        if (thin) read.lines = [[0, fill]];
        else read.fill = fill;
      }
      if (style.backgroundImage.includes("gradient")) read.gradient = style.backgroundImage.slice(0, 600);
      // A focus ring, and the border that takes its colour, are neither lines nor shadows.
      const isRinged = element.matches(":focus-visible, :has(> :focus-visible):not(body, form, main)");
      if (style.borderWidth !== "0px" && !isRinged) {
        /** @type {Array<[number, string]>} */
        const sides = SIDES.map((side) => [parseFloat(style[`border${side}Width`]), style[`border${side}Color`]]);
        read.lines = sides.filter(([width]) => width);
      }
      if (style.boxShadow !== "none" && !isRinged) read.shadow = style.boxShadow;
      if (style.borderRadius !== "0px") read.radius = style.borderRadius;
      // Margins are left out: the computed value of `auto` follows whatever else is on the line.
      const spacing = `${style.padding} / ${style.gap}`;
      if (spacing !== "0px / normal") read.spacing = spacing;
    }
    if (hasText) read.font = `${style.fontFamily.split(",")[0]} ${style.fontSize} ${style.letterSpacing}`;
    if (Object.keys(read).length === 1) return;
    const id = JSON.stringify(read);
    if (!styles.has(id)) styles.set(id, { ...read, where: nameOf(element), keys: [] });
    styles.get(id)?.keys.push(key);
  };

  /** @type {(element: AnyElement, style: CSSStyleDeclaration, above: Above) => PassedOn} */
  const passedOn = (element, style, above) => {
    const fill = element.ownerSVGElement ? CLEAR : style.backgroundColor;
    return {
      ground: fill === CLEAR ? above.ground : [...above.ground, fill],
      opacity: above.opacity * Number(style.opacity),
      overflow: [style.overflowX, style.overflowY],
      floats: style.position === "fixed" || style.position === "absolute",
      shortens: style.textOverflow === "ellipsis" || style.webkitLineClamp !== "none",
    };
  };

  // Text that can be scrolled to is not clipped, so a scrolling box ends the clipping on its axis.
  /** @type {(element: Element, own: PassedOn, outer: Clip | null) => Clip | null} */
  const clipOf = (element, own, outer) => {
    if (own.floats) outer = null;
    if (own.overflow[0] === "visible" && own.overflow[1] === "visible") return outer;
    const box = element.getBoundingClientRect();
    const [x, y] = own.overflow.map((overflow, axis) => {
      const around = outer?.[axis ? "y" : "x"] ?? [-Infinity, Infinity];
      if (overflow === "visible") return around;
      if (overflow === "auto" || overflow === "scroll") return [-Infinity, Infinity];
      const [from, to] = axis ? [box.top, box.bottom] : [box.left, box.right];
      return [Math.max(from, around[0]), Math.min(to, around[1])];
    });
    return { x, y, shortens: own.shortens, hides: box.width <= 1 || box.height <= 1 || outer?.hides };
  };

  // As by a dialog or its backdrop. Nobody is meant to read such text, so its contrast does not count.
  /** @type {(element: Element, style: CSSStyleDeclaration, box: DOMRect) => boolean} */
  const isCovered = (element, style, box) => {
    if (style.pointerEvents === "none") return false;
    const tree = /** @type {Document | ShadowRoot} */ (element.getRootNode());
    const top = tree.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    return !top || !(top.contains(element) || element.contains(top));
  };

  /** @type {(node: Text, element: AnyElement, own: PassedOn, clip: Clip | null, style: CSSStyleDeclaration | null) => void} */
  const readText = (node, element, own, clip, style) => {
    if (clip?.hides || !own.opacity || !(clip || style)) return;
    range.selectNodeContents(node);
    const box = range.getBoundingClientRect();
    if (!box.width) return;
    if (clip) {
      const across = Math.max(clip.x[0] - box.left, box.right - clip.x[1]);
      const down = Math.max(clip.y[0] - box.top, box.bottom - clip.y[1]);
      // Wholly outside is a closed panel or another slide. A line box stands a quarter taller than its letters.
      if (across >= box.width || down >= box.height) return;
      if ((across > 1 || down > range.getClientRects()[0].height / 4) && clipped.length < MAX_FAULTS) {
        const pixels = Math.round(Math.max(across, down));
        clipped.push({ text: excerpt(node.data), where: nameOf(element), pixels, ellipsis: clip.shortens });
      }
    }
    if (!style || box.top < 0 || box.left < 0 || box.bottom > innerHeight || box.right > innerWidth) return;
    const ink = element.ownerSVGElement ? style.fill : style.webkitTextFillColor;
    const id = `${ink} ${own.opacity} ${own.ground}`;
    if (runs.has(id) || !/[\p{L}\p{N}]/u.test(node.data) || element.closest(DORMANT)) return;
    if (isCovered(element, style, box)) return;
    const edges = /** @type {MeasuredRun["box"]} */ ([box.left, box.top, box.right, box.bottom].map(Math.round));
    runs.set(id, { text: excerpt(node.data), ink, opacity: own.opacity, box: edges });
  };

  /** @type {(element: AnyElement) => void} */
  const readTarget = (element) => {
    let { width, height } = element.getBoundingClientRect();
    if (Math.min(width, height) >= MIN_TARGET - 0.01 || Math.min(width, height) <= 1) return;
    // The criterion exempts links in a sentence. A control's label is part of its target.
    if (getComputedStyle(element).display === "inline" || element.closest(DORMANT)) return;
    for (const label of element.labels ?? []) {
      const box = label.getBoundingClientRect();
      [width, height] = [Math.max(width, box.width), Math.max(height, box.height)];
    }
    if (Math.min(width, height) < MIN_TARGET - 0.01) targets.push({ where: nameOf(element), width, height });
  };

  /** @type {(element: AnyElement, parentKind: number, depth: number, above: Above, outerClip: Clip | null) => void} */
  const visit = (element, parentKind, depth, above, outerClip) => {
    const tag = element.localName;
    if (UNSEEN.has(tag) || element.hasAttribute("data-fourup")) return;
    if (!element.checkVisibility() && getComputedStyle(element).display !== "contents") return;
    const inline = element.hasAttribute("style");
    if (inline && Math.min(element.offsetTop, element.offsetLeft) < PARKED) return;

    const children = [...(element.shadowRoot?.childNodes ?? []), ...element.childNodes];
    const texts = children.filter(isWritten);
    const typed = tag === "input" || tag === "textarea" || tag === "select";
    const drawn = Boolean(element.ownerSVGElement);
    const kind = hash(`${tag} ${element.getAttribute("class")} ${element.getAttribute("fill")}`, parentKind);
    let seen = kinds.get(kind);
    const count = seen ? ++seen.count : 1;
    let style = null;
    if (!seen || ((count <= PER_KIND || inline) && samples < MAX_SAMPLES)) {
      style = getComputedStyle(element);
      seen = { count, own: passedOn(element, style, above), hidden: style.visibility !== "visible" };
      kinds.set(kind, seen);
      const painted = !drawn || texts.length || MARKS.has(tag) || tag === "line";
      if (painted && !seen.hidden && samples++ < MAX_SAMPLES) {
        sample(
          element,
          style,
          hash(`#${count}`, kind),
          above,
          texts.length > 0 || (typed && !WORDLESS.has(element.type ?? "")),
        );
      }
    }
    const { own, hidden } = seen;
    const clip = drawn || depth < 2 ? outerClip : clipOf(element, own, outerClip);

    if (!hidden) {
      // Boxes without content are not structure: libraries add them for scroll bars and focus guards.
      if (drawn) marks += Number(MARKS.has(tag));
      else if (texts.length || OBJECTS.has(tag)) structure.push(`${depth}${tag}`);
      if (typed) words.push(element.value ?? "", element.placeholder ?? "", element.checked ? "checked" : "");
      if (!drawn && targets.length < MAX_FAULTS && element.matches(CONTROLS)) readTarget(element);
    }
    for (const child of children) {
      if (child.nodeType === Node.ELEMENT_NODE) visit(/** @type {AnyElement} */ (child), kind, depth + 1, own, clip);
      else if (!hidden && isWritten(child)) {
        (drawn ? labels : words).push(child.data);
        if (!typed) readText(child, element, own, clip, style);
      }
    }
  };

  const root = document.documentElement;
  visit(root, 2166136261, 0, { ground: [], opacity: 1 }, null);
  /** @type {(parts: string[]) => string} */
  const joined = (parts) => parts.join(" ").replace(/\s+/g, " ").trim().toWellFormed();
  for (const item of [...clipped, ...runs.values()]) item.text = item.text.toWellFormed();
  return {
    text: joined(words),
    structure: structure.join(" "),
    labels: joined(labels),
    marks,
    styles: [...styles.values()],
    runs: [...runs.values()],
    clipped,
    targets,
    overflow: Math.max(0, root.scrollWidth - innerWidth),
  };
};
