// While a story plays, animations take their time, since a play function may look for a dialog that is fading out.

import { animationsOf } from "../dom/animations.js";
import { roots } from "../dom/roots.js";

/** @type {Map<Animation, number>} */
const started = new Map();

// Holds each animation at the frame for its age, and lets go of those that are over. Returns whether any is.
/** @type {(now: number) => boolean} */
export const ageAnimations = (now) => {
  for (const animation of roots.flatMap((root) => animationsOf(root))) {
    const ends = Number.isFinite(animation.effect.getComputedTiming().endTime) && animation.playbackRate > 0;
    if (ends && animation.playState === "running" && animation.timeline instanceof DocumentTimeline) {
      animation.pause();
      started.set(animation, now);
    }
  }
  const before = started.size;
  for (const [animation, start] of started) {
    if (animation.playState !== "paused") started.delete(animation);
    else if (now - start < Number(animation.effect?.getComputedTiming().endTime)) animation.currentTime = now - start;
    else release(animation);
  }
  return started.size < before;
};

/** @type {(animation: Animation) => void} */
const release = (animation) => {
  started.delete(animation);
  if (animation.playState === "paused") animation.play();
};

export const releaseAnimations = () => [...started.keys()].forEach(release);
