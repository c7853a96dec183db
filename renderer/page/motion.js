// Shows each animation that ends as ended, and each endless one at a fixed frame.

wrap(Element.prototype, "animate", (proceed) => {
  const animation = proceed();
  animation.addEventListener("finish", ignoreReal);
  changes.count++;
  return animation;
});

// A view transition would hold a picture of the old page over the new one for as long as real frames take.
const withoutTransition = (_, __, [options]) => {
  const done = Promise.resolve().then(options?.update ?? options);
  return { updateCallbackDone: done, ready: done, finished: done, types: new Set(), skipTransition() {} };
};
for (const { prototype } of [Document, Element]) if (prototype.startViewTransition) wrap(prototype, "startViewTransition", withoutTransition);

// Returns whether any ended, since script may answer that with more.
const stillAnimations = () => {
  let ended = false;
  for (const animation of roots.flatMap((root) => root.getAnimations())) {
    if (animation.playState !== "running" || !(animation.timeline instanceof DocumentTimeline)) continue;
    const { endTime, duration, delay } = animation.effect.getComputedTiming();
    if (Number.isFinite(endTime) && animation.playbackRate) {
      animation.finish();
      ended = true;
      const { animationName, effect } = animation;
      if (animationName) effect.target.dispatchEvent(new AnimationEvent("animationend", { animationName, bubbles: true }));
      else animation.dispatchEvent(new AnimationPlaybackEvent("finish"));
    } else {
      const startsUnseen = Number(animation.effect.getKeyframes()[0]?.opacity) === 0;
      animation.pause();
      animation.currentTime = Math.max(delay, 0) + (startsUnseen && Number.isFinite(duration) ? duration / 2 : 0);
    }
  }
  return ended;
};

// The browser plays no animated picture, and so no SMIL either. One that would hold its last value is given it.
const endSmil = () => {
  for (const step of everything("animate[fill=freeze], animateTransform[fill=freeze], set")) {
    const read = (name) => step.getAttribute(name);
    const last = read("to") ?? read("values")?.split(";").findLast((value) => value.trim());
    const starts = /^[\d.\s]*(?:m?s)?$/.test(read("begin") ?? "") && read("repeatCount") !== "indefinite";
    if (!starts || !last || !read("attributeName") || !step.targetElement) continue;
    const value = step.localName === "animateTransform" ? `${read("type") ?? "translate"}(${last})` : last;
    attempt(() => step.targetElement.setAttribute(read("attributeName"), value.trim()));
  }
};

// The browser moves these two on a clock of its own.
const stillWidgets = () => {
  for (const bar of everything("progress:indeterminate")) bar.value = bar.max / 2;
  for (const marquee of everything("marquee")) marquee.scrollAmount = 0;
};
