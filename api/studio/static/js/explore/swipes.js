// A browser moves a slider as soon as a finger lands on it, before it knows that the finger means to scroll the page.

const DRAG_PIXELS = 6;

/** Holds back what a touch does to the slider, until the touch is a tap or a sideways drag. @param {HTMLInputElement} slider */
export function ignoreSwipes(slider) {
  /** @type {{ x: number, y: number, before: string, wanted?: string, scrolls?: boolean } | null} */
  let touch = null;

  /** @param {string[]} types */
  function release(...types) {
    if (!touch || touch.scrolls) return;
    const { wanted } = touch;
    touch = null;
    if (wanted === undefined) return;
    slider.value = wanted;
    for (const type of types) slider.dispatchEvent(new Event(type, { bubbles: true }));
  }

  /** @param {Event} event */
  function holdBack(event) {
    if (!touch) return;
    event.stopImmediatePropagation();
    touch.wanted = slider.value;
    slider.value = touch.before;
  }

  slider.addEventListener("pointerdown", ({ pointerType, clientX: x, clientY: y }) => {
    touch = pointerType === "touch" ? { x, y, before: slider.value } : null;
  });
  slider.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (touch && Math.abs(clientX - touch.x) > Math.max(DRAG_PIXELS, Math.abs(clientY - touch.y))) release("input");
  });
  slider.addEventListener("pointerup", () => release("input", "change"));
  slider.addEventListener("pointercancel", () => touch && (touch.scrolls = true));
  // The browser's own change event comes just after the touch has ended.
  for (const type of ["touchend", "touchcancel"]) slider.addEventListener(type, () => setTimeout(() => touch?.scrolls && (touch = null)));
  for (const type of ["input", "change"]) slider.addEventListener(type, holdBack, { capture: true });
}
