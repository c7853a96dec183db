// Shows each animation that ends as ended, and each endless one at a fixed frame.

import { animationsOf } from "../dom/animations.js";
import { attempt } from "../dom/events.js";
import { queryAll, roots } from "../dom/roots.js";

// Returns whether any ended, since script may answer that with more.
export const freezeAnimations = () => {
  let ended = false;
  for (const animation of roots.flatMap((root) => animationsOf(root))) {
    if (animation.playState !== "running" || animation.timeline?.constructor.name !== "DocumentTimeline") continue;
    const { endTime, duration, delay = 0 } = animation.effect.getComputedTiming();
    if (Number.isFinite(endTime) && animation.playbackRate) {
      animation.finish();
      ended = true;
      const { animationName, effect } = animation;
      if (animationName) effect.target.dispatchEvent(new AnimationEvent("animationend", { animationName, bubbles: true }));
      else animation.dispatchEvent(new AnimationPlaybackEvent("finish"));
    } else {
      const startsUnseen = Number(animation.effect.getKeyframes()[0]?.opacity) === 0;
      animation.pause();
      animation.currentTime = Math.max(delay, 0) + (startsUnseen && Number.isFinite(duration) ? Number(duration) / 2 : 0);
    }
  }
  return ended;
};

// The browser plays no animated picture, and so no SMIL either. One that would hold its last value is given it.
export const endSmil = () => {
  const steps = /** @type {Element[]} */ (queryAll("animate[fill=freeze], animateTransform[fill=freeze], set"));
  for (const step of /** @type {SVGAnimationElement[]} */ (steps)) {
    /** @type {(name: string) => string | null} */
    const read = (name) => step.getAttribute(name);
    const last = read("to") ?? read("values")?.split(";").findLast((value) => value.trim());
    const starts = /^[\d.\s]*(?:m?s)?$/.test(read("begin") ?? "") && read("repeatCount") !== "indefinite";
    const [attribute, target] = [read("attributeName"), step.targetElement];
    if (!starts || !last || !attribute || !target) continue;
    const value = step.localName === "animateTransform" ? `${read("type") ?? "translate"}(${last})` : last;
    attempt(() => target.setAttribute(attribute, value.trim()));
  }
};

// The browser moves these two on a clock of its own.
export const freezeWidgets = () => {
  for (const bar of queryAll("progress")) if (bar.matches(":indeterminate")) bar.value = bar.max / 2;
  for (const marquee of /** @type {HTMLMarqueeElement[]} */ (queryAll("marquee"))) marquee.scrollAmount = 0;
};
