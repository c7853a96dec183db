// The browser's own functions, taken before overrides/ replaces them.

export const realTimeout = setTimeout.bind(window);
export const realFrame = requestAnimationFrame.bind(window);
export const realFetch = window.fetch.bind(window);
export const realScroll = window.scrollTo.bind(window);
export const styleOf = window.getComputedStyle.bind(window);

const realBox = Element.prototype.getBoundingClientRect;
/** @type {(element: Element) => DOMRect} */
export const boxOf = (element) => realBox.call(element);

const realHeight = /** @type {() => number} */ (Object.getOwnPropertyDescriptor(Element.prototype, "scrollHeight")?.get);
export const pageHeight = () => Math.max(realHeight.call(document.scrollingElement ?? document.documentElement), innerHeight);

const realChannel = new MessageChannel();
export const yieldToBrowser = () =>
  new Promise((resolve) => {
    realChannel.port1.onmessage = resolve;
    realChannel.port2.postMessage(0);
  });
