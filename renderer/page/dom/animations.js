// The animations of the page, with the types that they have there: each has keyframes and a target.

/** @typedef {Animation & { effect: KeyframeEffect & { target: Element }, animationName?: string }} Playing */

/** @type {(root: Document | ShadowRoot | Element, options?: GetAnimationsOptions) => Playing[]} */
export const animationsOf = (root, options) => /** @type {Playing[]} */ (root.getAnimations(options));
