// What HTML's presentational attributes paint, as rules: https://html.spec.whatwg.org/multipage/rendering.html.

/** @type {(value: string) => string | null} */
const colour = (value) => {
  const spelt = value.replace(/^(?=[\da-f]{6}$)/i, "#");
  return /^(?:[a-z]+|#[\da-f]{3}|#[\da-f]{6})$/i.test(spelt) && CSS.supports("color", spelt) ? spelt : null;
};
/** @type {(value: string) => string | null} */
const pixels = (value) => (parseInt(value) > 0 ? `${parseInt(value)}px` : null);
/** @type {(value: string) => string | null} */
const family = (value) => (/^[\w\s,-]+$/.test(value) ? value : null);

const CELLS = ">*>tr>:is(td,th)";

/** @type {Array<[holders: string, attribute: string, read: typeof colour, property: string, within?: string]>} */
const HINTS = [
  ["body,table,thead,tbody,tfoot,tr,td,th,col,colgroup,marquee", "bgcolor", colour, "background-color"],
  ["body", "text", colour, "color"],
  ["body", "link", colour, "color", " :any-link"],
  ["font", "color", colour, "color"],
  ["font", "face", family, "font-family"],
  ["hr", "color", colour, "background-color"],
  ["hr", "color", colour, "border-color"],
  ["table", "bordercolor", colour, "border-color"],
  ["table:not([frame])", "border", pixels, "border-width"],
  ["table:not([rules])", "border", (value) => pixels(value) && "1px", "border-width", CELLS],
  ["table", "cellpadding", pixels, "padding", CELLS],
];

/** @type {(owner: Document) => string[]} */
export const attributeRules = (owner) =>
  HINTS.flatMap(([holders, attribute, read, property, within = ""]) =>
    [...owner.querySelectorAll(`:is(${holders})[${attribute}]`)].flatMap((element) => {
      const written = element.getAttribute(attribute) ?? "";
      const value = read(written.trim());
      return value ? [`:is(${holders})[${attribute}="${CSS.escape(written)}"]${within}{${property}:${value}}`] : [];
    }),
  );
