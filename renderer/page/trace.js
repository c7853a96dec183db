// Reads where the dyes of renderer/tracing.py show: which boxes they fill, and what each text is painted over.

const COLOURS = /(?:rgba?|(?:ok)?l(?:ab|ch)|color)\([^()]*\)/g;
const PICTURES = new Set(["img", "canvas", "video"]);
const WHOLE = 0.9; // Of the viewport.
const PANEL = 0.03;
const SOLID = 0.75; // Opacity from which what lies behind hardly counts.
const THIN = 3; // Pixels. A filled box no thicker is a divider.
const WATERMARK = 96; // Pixels of font size.
const BAND = 256; // Pixels.
const MAX_GROUNDS = 12;

const alphaOf = (colour) => Number(/(?:^rgba.*,|\/) ([\d.e-]+)\)$/.exec(colour)?.[1] ?? 1);
const areaOf = ({ left, top, right, bottom }) => Math.max(right - left, 0) * Math.max(bottom - top, 0);
const overlap = (a, b) => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});
const liesUnder = (layer, box) =>
  layer.box.top < box.bottom && layer.box.bottom > box.top && areaOf(overlap(layer.box, box)) > 0.6 * areaOf(box);
const shareOf = ({ left, top, right, bottom }) =>
  areaOf({ left: 0, top: 0, right: Math.min(right - left, innerWidth), bottom: Math.min(bottom - top, innerHeight) }) /
  (innerWidth * innerHeight);

// A place in the order of painting is a list of numbers, compared from the front.
const byOrder = ({ order: a }, { order: b }) => {
  const at = a.findIndex((step, index) => step !== b[index]);
  return at < 0 ? 0 : a[at] < b[at] ? -1 : 1;
};

// The order of a box's own background, and the orders that its positioned and its other children start from.
const stacked = (style, { context, flow }, serial) => {
  const level = parseInt(style.zIndex);
  const effects = [style.transform, style.translate, style.scale, style.filter, style.backdropFilter];
  const isolates = style.opacity < 1 || style.isolation === "isolate" || style.position === "fixed";
  if (!Number.isNaN(level) || isolates || effects.some((it) => it !== "none")) {
    context = [...context, level || 0, serial];
    return { order: [...context, -Infinity], context, flow: [...context, -0.5] };
  }
  if (style.position !== "static") flow = [...context, 0, serial];
  return { order: [...flow, serial], context, flow };
};

// A canvas of sparks and a cut-out logo show what is behind them.
const hidesItsGround = (picture) => {
  try {
    const pen = new OffscreenCanvas(8, 8).getContext("2d");
    pen.drawImage(picture, 0, 0, 8, 8);
    return pen.getImageData(0, 0, 8, 8).data.filter((value, at) => at % 4 === 3 && value > 200).length > 48;
  } catch {
    return picture.localName !== "canvas"; // It is from another origin.
  }
};

// What one box paints. Tiles and the fill of letters are not a ground.
const paintOf = (style) => {
  const { backgroundImage: image, backgroundColor: colour } = style;
  const stops = image.includes("gradient(") && !image.includes("url(") ? (image.match(COLOURS) ?? []) : [];
  const inLetters = image !== "none" && style.backgroundClip === "text";
  const spreads = image !== "none" && !inLetters && !/^[\d.]+px/.test(style.backgroundSize);
  return {
    colour: alphaOf(colour) && !inLetters ? colour : null,
    blend: stops.filter(alphaOf),
    stops: spreads ? stops : [],
    photo: spreads && /url\("(?!data:image\/svg)/.test(image) && /cover|100%/.test(style.backgroundSize),
  };
};

// Every box that paints and every text, with where it lies and when it is painted.
const scenery = () => {
  const [layers, runs] = [[], []];
  let serial = 0;
  const paint = (element, style, at, box, isPseudo) => {
    const painted = paintOf(style);
    const isPicture = !isPseudo && PICTURES.has(element.localName);
    const isDrawing = !isPseudo && element.matches("svg,iframe");
    if (!(painted.colour || painted.blend.length || painted.photo || isPicture || isDrawing)) return;
    const vague = isDrawing || /blur\((?!0px)/.test(style.filter) || style.maskImage !== "none";
    box = overlap(box(), at.clip);
    layers.push({ ...painted, ...at, element, isPseudo, isPicture, vague, box, share: shareOf(box), style });
  };
  const visit = (element, above) => {
    const style = styleOf(element);
    if (style.display === "none" || style.opacity === "0") return;
    let known = isRoot(element) ? new DOMRect(-1e6, -1e6, 2e6, 2e6) : null;
    const box = () => (known ??= boxOf(element));
    const at = { ...above, ...stacked(style, above, ++serial), opacity: above.opacity * style.opacity };
    if (isRoot(element)) at.order = [-Infinity, serial];
    if (style.position === "fixed") at.clip = everywhere;
    const write = (part, ink, characters, holder = element) =>
      runs.push({ ...at, order: [...at.flow, Infinity], element: holder, part, ink, characters, style, box: box() });
    if (style.visibility === "visible") {
      paint(element, style, at, box, false);
      const characters = ownText(element);
      if (style.backgroundClip === "text") at.letters = paintOf(style).blend[0];
      if (characters && at.letters && !alphaOf(style.webkitTextFillColor)) write("letters", at.letters, characters);
      else if (characters || element.matches("svg,input,textarea,select")) write("", style.color, characters);
      if (element.placeholder) write("::placeholder", styleOf(element, "::placeholder").color, 0);
    }
    if (style.overflow !== "visible") at.clip = overlap(at.clip, style.overflow === "auto" ? everywhere : box());
    const pseudo = (part) => {
      const own = decorated.has(element) && styleOf(element, part);
      if (!own || own.content === "none" || own.display === "none") return;
      const [width, height] = [parseFloat(own.width), parseFloat(own.height)];
      if (own.position === "absolute" && width * height >= 0.8 * areaOf(box())) {
        paint(element, own, { ...at, ...stacked(own, at, ++serial), opacity: at.opacity * own.opacity }, box, true);
      } else if (own.content.length > 2 && !alphaOf(own.backgroundColor)) write(part, own.color, 0);
    };
    pseudo("::before");
    if (element.localName === "svg") {
      for (const label of labelsOf(element)) write("fill", styleOf(label).fill, ownText(label), label);
    } else {
      const shadow = roots.length > 1 ? roots.find((root) => root.host === element) : null;
      for (const child of [...(shadow?.children ?? []), ...element.children]) visit(child, at);
    }
    pseudo("::after");
  };
  const everywhere = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
  const decorated = new Set(blocks.flatMap((it) => (it.pseudo && /content:/.test(it.text) ? it.elements : [])));
  visit(document.documentElement, { context: [], flow: [-0.5], opacity: 1, clip: everywhere });
  return { layers: layers.sort(byOrder), runs };
};

// The texts of a drawing that stand on its ground, and not on one of its shapes.
const labelsOf = (drawing) => {
  const labels = [...drawing.querySelectorAll("text,tspan")].filter(ownText);
  const shapes = labels.length ? [...drawing.querySelectorAll("path,rect,circle,ellipse,polygon")] : [];
  const filled = shapes.filter((it) => styleOf(it).fill !== "none" && !it.closest("defs,clipPath,mask"));
  const boxes = filled.map(boxOf);
  return labels.filter((label) => {
    const box = boxOf(label);
    const middle = new DOMPoint(box.left + box.width / 2, box.top + box.height / 2);
    const holds = (shape) => shape.isPointInFill(middle.matrixTransform(shape.getScreenCTM().inverse()));
    return !filled.some((shape, at) => liesUnder({ box: boxes[at] }, box) && holds(shape));
  });
};

const isPhoto = (layer) =>
  layer.opacity >= 0.5 && (layer.photo || (layer.isPicture && (layer.hides ??= hidesItsGround(layer.element))));

const isSolid = ({ colour, stops, opacity }, least) =>
  (colour && alphaOf(colour) * opacity >= least) ||
  (stops.length > 0 && stops.every((stop) => alphaOf(stop) * opacity >= least));

// Finds the layers that are level with a box, in order, without going through a whole long page for each.
const indexOf = (layers) => {
  const bands = new Map();
  return ({ top, bottom }) => {
    const from = Math.floor((top + bottom) / 2 / BAND) * BAND;
    const isLevel = ({ box }) => box.top <= from + BAND && box.bottom >= from;
    if (!bands.has(from)) bands.set(from, layers.filter(isLevel));
    return bands.get(from);
  };
};

// The layers that show behind a box, from the lowest up, out of those that are painted before it.
const behind = (near, item) => {
  const [layers, found] = [near(item.box), []];
  for (let at = layers.length - 1; at >= 0; at--) {
    const layer = layers[at];
    if (!liesUnder(layer, item.box) || byOrder(layer, item) >= 0) continue;
    if (layer.vague && layer.element.contains(item.element)) continue;
    found.unshift(layer);
    if (!layer.vague && (isPhoto(layer) || isSolid(layer, 1))) break;
  }
  return found;
};

const showsPhoto = (stack) => stack.length > 0 && isPhoto(stack[0]) && !stack.slice(1).some((it) => isSolid(it, SOLID));

// One colour does different work as the canvas, a fade into it, a panel, a veil over a picture or a page, or a divider.
const placeOf = (layer, near, photos) => {
  const [width, height] = [layer.box.right - layer.box.left, layer.box.bottom - layer.box.top];
  if (layer.isPseudo || layer.vague) return null;
  if (Math.min(width, height) <= THIN && Math.max(width, height) >= 12) return "line";
  if (isSolid(layer, SOLID)) return layer.share >= WHOLE ? "canvas" : layer.share >= PANEL ? "panel" : null;
  if (layer.share >= WHOLE && layer.colour && layer.style.position === "fixed") return "veil";
  if (photos.some((photo) => liesUnder(photo, layer.box) && byOrder(photo, layer) < 0)) return "veil";
  const fades = layer.stops.some((stop) => !alphaOf(stop));
  return fades && behind(near, layer)[0]?.share >= WHOLE ? "fade" : null;
};

// A layer as colours to lay over each other. The stops of a gradient add up to their mean.
const coatsOf = ({ colour, stops, place, opacity }, seenAt = 1) => {
  const coats = [];
  const strength = Math.min(opacity / seenAt, 1);
  let left = 1;
  for (const stop of stops.slice(0, 6).filter(alphaOf).reverse()) {
    const weight = strength / Math.min(stops.length, 6);
    coats.unshift({ colour: stop, place, weight: Number(Math.min(weight / left, 1).toFixed(2)) });
    left -= weight * alphaOf(stop);
  }
  return colour ? [{ colour, place, weight: Number(strength.toFixed(2)) }, ...coats] : coats;
};

const trace = (marking) => {
  const { layers, runs } = scenery();
  const [fills, texts, blends, inks] = [new Map(), new Map(), new Map(), new Map()];
  const near = indexOf(layers);
  const photos = layers.filter((layer) => areaOf(layer.box) > 10000 && isPhoto(layer));
  for (const layer of layers) {
    layer.place = placeOf(layer, near, photos);
    for (const colour of [layer.colour, ...layer.blend].filter(Boolean)) {
      const place = colour === layer.colour || layer.stops.length ? layer.place : null;
      const key = `${colour} ${place} ${colour === layer.colour}`;
      const fill = fills.get(key) ?? { colour, place, flat: colour === layer.colour, count: 0, largest: 0 };
      fills.set(key, { ...fill, count: fill.count + 1, largest: Math.max(fill.largest, layer.share) });
    }
    if (layer.blend.length > 1) blends.set(`${layer.blend}`, layer.blend);
  }
  for (const run of runs.filter((it) => areaOf(it.box))) {
    const { element, part, ink, characters, style } = run;
    const stack = behind(near, run);
    const clear = stack.filter((layer) => !layer.vague);
    const pictured = showsPhoto(clear);
    const grounds = pictured ? [] : clear.flatMap((it) => coatsOf(it, run.opacity)).slice(-MAX_GROUNDS);
    const isIcon = element.localName === "svg";
    const ornament = isIcon || clear.length < stack.length || parseFloat(style.fontSize) >= WATERMARK;
    const kind = { part, ink, grounds, pictured, ornament };
    const mark = hashOf(JSON.stringify(kind));
    const text = texts.get(mark) ?? { ...kind, mark, count: 0, characters: 0, room: 0 };
    const room = Math.max(text.room, clear.find((it) => coatsOf(it).length)?.share ?? 0);
    texts.set(mark, { ...text, count: text.count + 1, characters: text.characters + characters, room });
    inks.set(element, [...(inks.get(element) ?? []), mark]);
  }
  if (marking) {
    for (const [element, marks] of inks) element.setAttribute("data-fu-ink", marks.join(" "));
    for (const { element, place } of layers) if (place) element.setAttribute("data-fu-place", place);
  }
  const canvas = layers.findLast((layer) => layer.share >= 0.6 && !layer.vague && isSolid(layer, 0.9));
  return {
    fills: [...fills.values()],
    texts: [...texts.values()],
    blends: [...blends.values()],
    canvas: canvas ? coatsOf(canvas) : [],
  };
};
