// Marks what a stylesheet cannot tell: circles, switches, headings, and which colour of text lies on which.

const HEADINGS = "h1,h2,h3,h4,[role=heading],[data-slot$=-title]";
const HEADLINE = 20; // Pixels. Text this large is a heading or a figure, whatever its tag.
const COLOUR = /(?:rgba?|(?:ok)?l(?:ab|ch)|color)\([^()]*\)/;

const ownText = (element) => {
  let length = 0;
  for (let node = element.firstChild; node; node = node.nextSibling)
    if (node.nodeType === 3) length += node.data.trim().length;
  return length;
};

const isRounded = (style, side) => {
  const corners = [style.borderTopLeftRadius, style.borderBottomRightRadius];
  return side > 0 && corners.every((corner) => !corner.includes("%") && parseFloat(corner) >= side / 2);
};

const isCircle = (style) => {
  const [width, height] = [parseFloat(style.width), parseFloat(style.height)];
  return Math.abs(width - height) <= 1 && isRounded(style, Math.min(width, height));
};

const isSwitch = (element, style) => {
  const [width, height] = [parseFloat(style.width), parseFloat(style.height)];
  const looksIt = width > 1.5 * height && width < 2.4 * height && height >= 14 && height <= 36;
  return element.role === "switch" || (looksIt && isRounded(style, height) && !element.textContent.trim());
};

const isHeading = (element, style) => {
  const size = parseFloat(style.fontSize);
  const isLabel = size < 14 || (size < HEADLINE && style.textTransform === "uppercase");
  const isSpecial = /mono|icon|awesome|symbols|emoji/i.test(style.fontFamily.split(",")[0]) && !config.skin;
  return !isLabel && !isSpecial && (element.closest(HEADINGS) || (size >= HEADLINE && style.fontWeight >= 500));
};

const markShapes = () => {
  const marks = [];
  const mark = (element, name, value = "") => marks.push(() => element.setAttribute(`data-fu-${name}`, value));
  const rounded = new Set(
    blocks.filter((block) => block.text.includes("radius")).flatMap((it) => (it.pseudo ? it.elements : [])),
  );
  for (const element of everything(":not(head *, svg *)")) {
    const style = styleOf(element);
    const fixed = style.borderTopLeftRadius !== "0px" && isSwitch(element, style);
    const round = ["before", "after"].filter((part) => rounded.has(element) && isCircle(styleOf(element, `::${part}`)));
    if (style.borderTopLeftRadius !== "0px" && (fixed ? isRounded(style, parseFloat(style.height)) : isCircle(style)))
      round.push("self");
    if (round.length) mark(element, "round", round.join(" "));
    if (fixed) mark(element, "fixed");
    if (ownText(element) && isHeading(element, style)) mark(element, "heading");
  }
  for (const apply of marks) apply(); // All at once, since each would make the next reading compute styles again.
};

// Reads where the dyes of renderer/tracing.py show.
const trace = (marking) => {
  const [fills, texts, marks] = [new Map(), new Map(), []];
  const visit = (element, grounds, room) => {
    const style = styleOf(element);
    if (style.display === "none") return;
    const gradient = style.backgroundClip !== "text" && COLOUR.exec(style.backgroundImage)?.[0];
    for (const colour of [style.backgroundColor, gradient]) {
      if (!colour || (/(?:,|\/) 0\)$/.test(colour) && !colour.startsWith("rgb("))) continue;
      const { width, height } = isRoot(element) ? { width: innerWidth, height: innerHeight } : boxOf(element);
      const share = (Math.min(width, innerWidth) * Math.min(height, innerHeight)) / (innerWidth * innerHeight);
      const fill = fills.get(colour) ?? fills.set(colour, { colour, count: 0, largest: 0 }).get(colour);
      Object.assign(fill, { count: fill.count + 1, largest: Math.max(fill.largest, share) });
      [grounds, room] = /^rgba|\//.test(colour) ? [[...grounds, colour].slice(-6), room] : [[colour], share];
    }
    const characters = ownText(element);
    const isIcon = element.localName === "svg";
    if (characters || isIcon || element.matches("input,textarea,select")) {
      const mark = hashOf(`${style.color} ${grounds}`);
      const text =
        texts.get(mark) ??
        texts.set(mark, { mark, ink: style.color, grounds, count: 0, characters: 0, room }).get(mark);
      Object.assign(text, {
        count: text.count + 1,
        characters: text.characters + characters,
        room: Math.max(text.room, room),
      });
      marks.push([element, mark]);
    }
    const shadow = roots.length > 1 ? roots.find((root) => root.host === element) : null;
    if (!isIcon) for (const child of [...(shadow?.children ?? []), ...element.children]) visit(child, grounds, room);
  };
  visit(document.documentElement, [], 1);
  if (marking) for (const [element, mark] of marks) element.setAttribute("data-fu-ink", mark);
  return { fills: [...fills.values()], texts: [...texts.values()] };
};
