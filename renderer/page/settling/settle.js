// Steps the clock until the page has finished drawing itself.

import { config } from "fourup:config";
import { attempt } from "../dom/events.js";
import { pageHeight, realScroll, yieldToBrowser } from "../dom/native.js";
import { adopt, changes, findRoots, queryAll, roots } from "../dom/roots.js";
import { clock, moveClock, SOON, takeTask } from "../overrides/clock.js";
import { lifecycle, observers } from "../overrides/observers.js";
import { reads, scrolled } from "../overrides/reads.js";
import { pending } from "../overrides/requests.js";
import { setFaces } from "../theming/fonts.js";
import { ageAnimations, releaseAnimations } from "../visits/playing.js";
import { isStory, storyHasEnded } from "../visits/story.js";
import { endSmil, freezeAnimations, freezeWidgets } from "./freeze.js";
import { keepMode } from "./mode.js";
import { hostIsIdle, loadResources } from "./resources.js";

/** @import { Task } from "../overrides/clock.js" */

// Milliseconds. Entry animations end within the last; steps of over 500 would look like lag to animation libraries.
const FRAMES = [16, 32, 48, 100, 250, 500, 1000, 1500, 2000, 2500, 3000, 3500];
const STRIDE = 500;
// A play function counts on a frame between any two of its acts, as real ones take time. Its last second is for what it set off.
const PLAY = { shortestStep: 2, step: 16, longestStep: 256, longest: 30_000, rest: 1000 };
// Beyond the horizon, for animations that count frames. An endless one stops at the last.
const OVERTIME = { frames: 240, step: 50 };
const MAX_TASKS = 2500; // Between two frames, so that messages which answer each other do not stop the clock.
const MAX_SCREENS = 40; // Beyond the height that the page loaded with, since a feed grows for as long as it is scrolled.
const MAX_STOPS = 1000;

// Timers that are due later never run.
let horizon = Math.max(...FRAMES);
let hitTaskLimit = false;

// Returns whether it stopped early, which it does after a task that leaves a frame `due`.
/** @type {(until: number, due?: () => boolean) => Promise<boolean>} */
const runTasks = async (until, due = () => false) => {
  /** @type {(task: Task) => boolean} */
  const admits = (task) => task.due <= until && (task.due <= horizon || (task.delay < SOON && !hitTaskLimit));
  for (let count = 0, task; count < MAX_TASKS && (task = takeTask(admits)); count++) {
    hitTaskLimit ||= count === MAX_TASKS - 1;
    attempt(task.callback);
    await yieldToBrowser();
    if (pending.size) await Promise.all(pending);
    if (due()) return true;
  }
  return false;
};

let seenChanges = -1;
let isPlaying = false;

// Returns whether the page changed.
/** @type {(time: number) => Promise<boolean>} */
const runFrame = async (time) => {
  const before = changes.count;
  await runTasks(time);
  return drawFrame(time, before);
};

/** @type {(time: number, before: number) => Promise<boolean>} */
const drawFrame = async (time, before) => {
  moveClock(time);
  for (const target of scrolled) {
    scrolled.delete(target);
    target.dispatchEvent(new Event("scroll", { bubbles: target === document }));
  }
  for (const [id, callback] of [...clock.frames]) {
    if (clock.frames.delete(id)) attempt(callback, time);
    await Promise.resolve(); // Lets the promises of one callback run before the next.
  }
  await yieldToBrowser();
  if (config.hasCode && time <= horizon) await hostIsIdle();
  if (isPlaying && ageAnimations(time)) seenChanges = -1;
  if (changes.count === seenChanges) return false;
  seenChanges = changes.count;
  keepMode();
  reads.hook();
  await loadResources();
  let more = freezeAnimations();
  for (const observer of [...observers]) more = observer.deliver() || more;
  await yieldToBrowser();
  if (more) seenChanges = -1;
  return more || changes.count !== before;
};

const runOvertime = async () => {
  for (let frame = 0, quiet = 0; frame < OVERTIME.frames && quiet < 2; frame++) {
    quiet = (await runFrame(clock.now + OVERTIME.step)) ? 0 : quiet + 1;
  }
};

// A full page shows what a reader would have scrolled into view.
const scrollThrough = async () => {
  /** @type {(top: number) => Promise<void>} */
  const visit = async (top) => {
    realScroll({ top, behavior: "instant" });
    scrolled.add(document);
    await runFrame(clock.now + 1);
    await runFrame(clock.now + 1);
  };
  const stride = innerHeight / 1.25;
  const stops = Math.min(pageHeight() / stride + MAX_SCREENS, MAX_STOPS);
  for (let stop = 1; stop <= stops && (stop - 1) * stride + innerHeight < pageHeight(); stop++) await visit(stop * stride);
  if (scrollY) await visit(0);
};

const runStory = async () => {
  const end = horizon;
  [isPlaying, horizon] = [true, PLAY.longest];
  for (let step = PLAY.step; !storyHasEnded() && clock.now < horizon; ) {
    const before = changes.count;
    const until = clock.now + step;
    const isStirred = () => changes.count !== before || clock.frames.size > 0;
    await drawFrame((await runTasks(until, isStirred)) ? clock.now + PLAY.shortestStep : until, before);
    step = isStirred() ? PLAY.step : Math.min(2 * step, PLAY.longestStep);
  }
  isPlaying = false;
  releaseAnimations();
  if (config.fullPage) await scrollThrough();
  await letTimePass(Math.max(end - clock.now, PLAY.rest));
};

const runLoad = async () => {
  await setFaces(config.faces);
  findRoots();
  keepMode();
  await loadResources();
  const candidates = queryAll("[autofocus]");
  if (document.activeElement === document.body) candidates.find((element) => element.checkVisibility())?.focus();
  for (const element of candidates) element.removeAttribute("autofocus");
  if (isStory) return runStory();
  for (const time of FRAMES) {
    await runFrame(time);
    if (time === 500 && config.fullPage) await scrollThrough();
  }
  await runOvertime();
};

/** @type {Promise<void> | undefined} */
let loading;
export const load = () => (loading ??= runLoad());

// Goes on after the page has loaded, as it must after a step.
/** @type {(milliseconds: number) => Promise<void>} */
export const letTimePass = async (milliseconds) => {
  const start = clock.now;
  horizon = start + milliseconds;
  hitTaskLimit = false;
  seenChanges = -1;
  findRoots();
  for (const time of FRAMES.filter((it) => it < Math.min(milliseconds, STRIDE))) await runFrame(start + time);
  for (let time = STRIDE; time < milliseconds; time += STRIDE) await runFrame(start + time);
  await runFrame(horizon);
  await runOvertime();
};

export const settle = async () => {
  await load();
  lifecycle.settled = true;
  keepMode();
  roots.forEach(adopt);
  freezeAnimations();
  endSmil();
  freezeWidgets();
};
