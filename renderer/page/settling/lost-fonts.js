// Finds the fonts that did not come and that the page would draw with.

import { config } from "fourup:config";
import { boxOf } from "../dom/native.js";
import { documents } from "../dom/roots.js";
import { rulesOf, sheetsOf } from "../dom/stylesheets.js";
import { scriptedFaces } from "../overrides/needs.js";

/** @import { LostFont } from "../messages.js" */

/** @typedef {LostFont & { descriptors: FontFaceDescriptors }} Candidate */

/** @type {Record<string, string>} */
const UNSET = { "font-weight": "normal", "font-style": "normal", "unicode-range": "U+0-10FFFF" };

/** @type {(family: string) => string} */
const unquoted = (family) => family.replace(/^(["'])(.*)\1$/, "$2");

/** @type {(source: string, base: string) => string[]} */
const urlsIn = (source, base) =>
  [...source.matchAll(/url\(\s*(["']?)(.*?)\1\s*\)/g)].map(([, , url]) => (URL.parse(url, base)?.href ?? url).slice(0, 4096));

/** @type {(parent: CSSStyleSheet | CSSRule) => CSSFontFaceRule[]} */
const faceRules = (parent) => [...rulesOf(parent)].flatMap((rule) => (rule.constructor.name === "CSSFontFaceRule" ? [/** @type {CSSFontFaceRule} */ (rule)] : faceRules(rule)));

// A face does not tell its source, so that is read from the rules that may have made it.
/** @type {(face: FontFace, rules: CSSFontFaceRule[]) => string[]} */
const urlsOf = (face, rules) => {
  const scripted = scriptedFaces.get(face);
  if (scripted) return urlsIn(scripted, document.baseURI);
  const own = { "font-weight": face.weight, "font-style": face.style, "unicode-range": face.unicodeRange };
  return rules
    .filter(({ style }) => unquoted(style.getPropertyValue("font-family")) === unquoted(face.family))
    .filter(({ style }) => Object.entries(own).every(([name, value]) => (style.getPropertyValue(name) || UNSET[name]) === value))
    .flatMap((rule) => urlsIn(rule.style.getPropertyValue("src"), rule.parentStyleSheet?.href ?? document.baseURI));
};

/** @type {(owner: Document, families: string[]) => Candidate[]} */
const candidates = (owner, families) => {
  const faces = [...new Set([...owner.fonts, ...scriptedFaces.keys()])];
  const failed = faces.filter((face) => face.status === "error");
  const rules = failed.length ? sheetsOf(owner).flatMap(faceRules) : [];
  const loaded = new Set(faces.filter((face) => face.status === "loaded").map((face) => unquoted(face.family).toLowerCase()));
  return [
    ...failed
      .map((face) => {
        const { weight, style, stretch, unicodeRange } = face;
        return { family: unquoted(face.family), urls: urlsOf(face, rules), descriptors: { weight, style, stretch, unicodeRange } };
      })
      .filter(({ urls }) => urls.length), // One with none is `local()`: a stand-in that few machines have.
    ...families.filter((family) => !loaded.has(family.toLowerCase())).map((family) => ({ family, urls: [], descriptors: {} })),
  ];
};

// A browser starts to load a face only when a text needs it. So each is declared again, and the page is laid out.
/** @type {(owner: Document, families: string[]) => LostFont[]} */
const lostIn = (owner, families) => {
  const trials = candidates(owner, families).map(({ family, urls, descriptors }) => {
    const face = new FontFace(family, `url("${config.host}/no-font")`, descriptors);
    owner.fonts.add(face);
    return { face, font: { family, urls } };
  });
  if (trials.length) boxOf(owner.documentElement);
  const lost = trials.filter(({ face }) => face.status !== "unloaded").map(({ font }) => font);
  for (const { face } of trials) owner.fonts.delete(face);
  return lost;
};

/** @type {(families: string[]) => LostFont[]} */
export const lostFonts = (families) => documents().flatMap((owner) => lostIn(owner, families));
