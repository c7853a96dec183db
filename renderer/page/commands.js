// What renderer/stage.py asks of the page. Each command takes and gives JSON.

let worn = "";
const wear = (css) => {
  if (css !== worn) skinSheet.replaceSync((worn = css));
};

wear(config.skin);
if (config.skin) reads.hook = dressEarly(config.edits);
// Script that runs while the page is parsed must find the mode already set.
const modeWatcher = new MutationObserver(() => document.documentElement && (modeWatcher.disconnect(), keepMode()));
modeWatcher.observe(document, { childList: true });

const commands = {
  async settle() {
    await setFaces(config.faces);
    await settle();
    const { layout, colours } = reads;
    reads.hook = () => {};
    const seen = { reads: { layout, colours }, outcome: layout ? outcome() : 0, ...(await collect()) };
    await backdropsArrived();
    return { ...seen, ...notes, contexts: [...notes.contexts] };
  },

  dress({ edits, dyes, marking, keeps }) {
    applyEdits(edits);
    wear(config.layout + dyes);
    markShapes();
    const traced = dyes ? trace(marking) : null;
    const sticky = isSticky();
    wear(config.skin);
    return { traced, sticky, ...(keeps ? capture() : {}) };
  },

  async wear({ css, faces, state }) {
    if (faces) await setFaces(faces);
    wear(css);
    if (state) restore(state);
  },

  flag,
  veil,

  boxes({ selectors, onPage }) {
    const [across, down] = onPage ? [scrollX, scrollY] : [0, 0];
    const sides = ({ left, top, right, bottom }) => [left + across, top + down, right + across, bottom + down];
    return selectors.map((selector) => {
      try {
        return everything(selector).map(boxOf).map(sides);
      } catch {
        return null;
      }
    });
  },

  height: () => Math.max(document.scrollingElement?.scrollHeight ?? 0, innerHeight),

  snapshot,
};

const { stringify } = JSON;
Object.defineProperty(window, "__fourup", { value: async (name, given) => stringify((await commands[name](given)) ?? null) });
