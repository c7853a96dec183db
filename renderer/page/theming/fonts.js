// The fonts that a theme brings.

import { documents } from "../dom/roots.js";

/** @import { Face } from "../messages.js" */

/** @type {Map<string, FontFace>} */
const addedFaces = new Map();

// Makes these the only added fonts, so that one theme's fonts never show in the next one's picture.
/** @type {(faces: Face[]) => Promise<void>} */
export const setFaces = async (faces) => {
  for (const face of addedFaces.values()) documents().forEach(({ fonts }) => fonts.delete(face));
  for (const { family, source, ...descriptors } of faces) {
    const key = `${family} ${source}`;
    const face = addedFaces.get(key) ?? new FontFace(family, `url("${source}")`, descriptors);
    addedFaces.set(key, face);
    await face.load();
    for (const { fonts } of documents()) fonts.add(face);
  }
};
