// The fonts that a theme brings.

const addedFaces = new Map();

// Makes these the only added fonts, so that one theme's fonts never show in the next one's picture.
export const setFaces = async (faces) => {
  for (const face of addedFaces.values()) document.fonts.delete(face);
  for (const { family, source, ...descriptors } of faces) {
    const key = `${family} ${source}`;
    if (!addedFaces.has(key)) addedFaces.set(key, new FontFace(family, `url("${source}")`, descriptors));
    document.fonts.add(await addedFaces.get(key).load());
  }
};
