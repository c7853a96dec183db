// What the browser does on its own time: requests, pictures and fonts. The clock waits for all of them.

const realFetch = window.fetch.bind(window);
const pending = new Set();
const track = (promise) => {
  const done = promise.catch(() => {}).then(() => pending.delete(done));
  pending.add(done);
  return promise;
};
const anyOf = (target, ...types) =>
  new Promise((resolve) => types.forEach((type) => target.addEventListener(type, resolve, { once: true })));

// Answers reach the page in the order in which it asked.
let lastAnswer = Promise.resolve();
const inOrder = (proceed) => {
  const answer = proceed();
  lastAnswer = Promise.allSettled([lastAnswer, answer]);
  return track(lastAnswer.then(() => answer));
};
wrap(window, "fetch", inOrder);
wrap(window, "createImageBitmap", inOrder);
wrap(SubtleCrypto.prototype, "digest", inOrder);
wrap(HTMLImageElement.prototype, "decode", inOrder);
for (const name of ["json", "text", "blob", "arrayBuffer"]) wrap(Response.prototype, name, inOrder);
wrap(XMLHttpRequest.prototype, "send", (proceed, request) => {
  proceed();
  if (request.readyState !== XMLHttpRequest.DONE) track(anyOf(request, "loadend"));
});

const looseImages = new Set();
wrap(HTMLImageElement.prototype, "src", (proceed, image) => (looseImages.add(image), changes.count++, proceed()), "set");
const awaited = new WeakMap();

const trackImages = () => {
  for (const image of new Set([...looseImages, ...everything("img")])) {
    const source = `${image.src} ${image.srcset}`;
    if (awaited.get(image) === source) continue;
    awaited.set(image, source);
    if (image.loading === "lazy") image.loading = "eager";
    image.decode().catch(() => {});
  }
  looseImages.clear();
};

// Nothing tells a page when `import()` or an added <link> is done, so this asks the host until its count stands still.
const hostIsIdle = async () => {
  const count = async () => {
    await new Promise((resolve) => realTimeout(resolve, 5));
    return (await realFetch(`${config.host}/requests`)).headers.get("count");
  };
  for (let [before, now] = [null, await count()]; now !== before; ) [before, now] = [now, await count()];
};

const arrived = async () => {
  do {
    trackImages();
    for (const face of document.fonts) if (face.status === "unloaded" || face.status === "loading") track(face.load());
    await Promise.all(pending);
    await yieldToBrowser();
  } while (pending.size);
};

// Pictures that CSS or SVG name are fetched only when first drawn, which would be too late.
const backdropsArrived = async () => {
  const sources = new Set(everything("image").map((image) => image.href.baseVal));
  for (const { text, elements, pseudo } of blocks.filter((block) => block.text.includes("url("))) {
    const values = pseudo || elements.length ? [text] : [];
    for (const element of elements) values.push(styleOf(element, pseudo).backgroundImage, styleOf(element, pseudo).maskImage);
    for (const [, source] of values.join().matchAll(/url\("((?:[^"\\]|\\.)*)"\)/g)) sources.add(source.replace(/\\(.)/g, "$1"));
  }
  for (const video of everything("video[poster]")) sources.add(video.poster);
  for (const source of sources) if (!source.startsWith("#")) new Image().src = source;
  await arrived();
};

const addedFaces = new Map();

// Makes these the only added fonts, so that one theme's fonts never show in the next one's picture.
const setFaces = async (faces) => {
  for (const face of addedFaces.values()) document.fonts.delete(face);
  for (const { family, source, ...descriptors } of faces) {
    const key = `${family} ${source}`;
    if (!addedFaces.has(key)) addedFaces.set(key, new FontFace(family, `url("${source}")`, descriptors));
    document.fonts.add(await addedFaces.get(key).load());
  }
};
