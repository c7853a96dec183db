// One card at a time in the same place and at the same scroll, which is the easiest way to see what differs.

import { $, clone, fill, set, slot } from "../dom.js";

const dialog = $("dialog#zoom");
const [lens, size] = [slot("lens", dialog), slot("size", dialog)];

/** @param {boolean} actual */
function setActual(actual) {
  lens.classList.toggle("actual", actual);
  size.ariaPressed = String(actual);
}

/**
 * `images` are loaded. With `choose`, the one in view can be picked from here. It opens on `crop`.
 * @param {{ images: HTMLImageElement[], labels: string[], index: number, choose?: ((index: number) => void) | null, crop?: { x: number, y: number } }} shown
 */
export function openZoom({ images, labels, index, choose, crop = { x: 0, y: 0 } }) {
  const tabs = images.map((_, each) => clone("tab", {}, { textContent: labels[each], onclick: () => turnTo(each) }));

  /** @param {number} next */
  function turnTo(next) {
    index = (next + images.length) % images.length;
    const { naturalWidth: width, naturalHeight: height, alt } = images[index];
    const canvas = set($("canvas", lens), { width, height, ariaLabel: alt });
    canvas.getContext("2d")?.drawImage(images[index], 0, 0);
    for (const [each, tab] of tabs.entries()) tab.ariaPressed = String(each === index);
    fill(dialog, { choose: choose && { textContent: `Choose ${labels[index]}`, onclick: () => (dialog.close(), choose(index)) } });
  }

  dialog.onkeydown = ({ key, ctrlKey, metaKey }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (ctrlKey || metaKey) return;
    if (step && document.activeElement !== lens) turnTo(index + step);
    if (images[Number(key) - 1]) turnTo(Number(key) - 1);
  };
  fill(dialog, { tabs: images.length > 1 ? tabs : null });
  turnTo(index);
  dialog.showModal();
  const { naturalWidth: width, naturalHeight: height } = images[index];
  lens.classList.toggle("upright", height > width);
  setActual(height > width || lens.clientWidth < width / 2); // A phone would show it hardly larger than the card.
  lens.scrollTo(crop.x * lens.scrollWidth, crop.y * lens.scrollHeight);
}

size.onclick = lens.onclick = () => setActual(!lens.classList.contains("actual"));
