// What Python asks of the page. Each command takes and gives JSON.

import { config } from "fourup:config";
import { extent, webglShare } from "./capture/extent.js";
import { isSticky, markCorners, markInexact, setHidden } from "./capture/layers.js";
import { snapshot } from "./capture/snapshot.js";
import { captureState, drawnHash, restoreState } from "./capture/state.js";
import { mendTexts, shownTexts } from "./capture/texts.js";
import { pageBoxOf } from "./dom/frames.js";
import { queryAll } from "./dom/roots.js";
import { canvasBlocks } from "./overrides/canvas.js";
import { diagnostics } from "./overrides/diagnostics.js";
import { recorded } from "./overrides/needs.js";
import { reads } from "./overrides/reads.js";
import { isEmpty, littleText } from "./settling/emptiness.js";
import { lostFonts } from "./settling/lost-fonts.js";
import { hasFallbacks, notePositions, resetPositions, showSkipped, takeOffsets } from "./settling/positions.js";
import { loadStyleImages } from "./settling/resources.js";
import { settle } from "./settling/settle.js";
import { collectBlocks } from "./theming/blocks.js";
import { applyEdits } from "./theming/edits.js";
import { setFaces } from "./theming/fonts.js";
import { findIconFonts } from "./theming/icon-fonts.js";
import { markShapes } from "./theming/marks.js";
import { setSkin } from "./theming/skin.js";
import { findSvgPictures } from "./theming/svg-pictures.js";
import { trace } from "./tracing/trace.js";
import { mutePointer } from "./visits/pointer.js";
import { advance, carry, shownText } from "./visits/progress.js";

/** @import { Commands } from "./messages.js" */

/** @type {Commands} */
export const commands = {
  advance,
  carry,
  shownText,
  mutePointer,

  async settle() {
    await settle();
    const { layout, colours } = reads;
    reads.hook = () => {};
    const painted = canvasBlocks();
    const seen = { reads: { layout, colours, canvas: painted.length > 0 }, outcome: layout ? drawnHash() : 0, ...(await collectBlocks()) };
    seen.blocks.push(...painted);
    showSkipped();
    await loadStyleImages();
    await findSvgPictures();
    notePositions(!layout);
    return { ...seen, iconFonts: findIconFonts(), ...diagnostics, contexts: [...diagnostics.contexts] };
  },

  needs({ families, hasFaults }) {
    const looks = hasFaults || recorded.logged.length > 0;
    return { ...recorded, isEmpty: looks && isEmpty(), text: looks ? littleText() : "", fonts: lostFonts(families) };
  },

  prepare({ edits, dyes, marking, keeps }) {
    applyEdits(edits);
    setSkin(config.layout + dyes);
    markShapes();
    const traced = dyes ? trace(marking) : null;
    const sticky = isSticky();
    markInexact();
    setSkin(config.skin);
    resetPositions();
    return { traced, sticky, ...(keeps ? captureState() : {}) };
  },

  async changeSkin({ css, faces, state }) {
    if (faces) await setFaces(faces);
    setSkin(css);
    if (state) takeOffsets(restoreState(state));
    resetPositions();
    return hasFallbacks();
  },

  markCorners,
  setHidden,
  shownTexts,
  mendTexts,

  boxes({ selectors, onPage }) {
    const [across, down] = onPage ? [scrollX, scrollY] : [0, 0];
    /** @type {(box: DOMRect) => [number, number, number, number]} */
    const sides = ({ left, top, right, bottom }) => [left + across, top + down, right + across, bottom + down];
    return selectors.map((selector) => {
      try {
        return queryAll(selector).map((it) => sides(pageBoxOf(it)));
      } catch {
        return null;
      }
    });
  },

  extent,
  webglShare,
  snapshot,
};
