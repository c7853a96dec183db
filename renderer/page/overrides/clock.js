// Virtual time. Nothing that the page schedules runs until settling/settle.js steps the clock, so the order of its work never
// depends on how busy the machine is, and its script stands still once it has settled.

import { isFrame, shared } from "../dom/shared.js";

/**
 * @typedef {object} Task
 * @property {() => void} callback
 * @property {number} delay
 * @property {boolean} repeats
 * @property {number} depth How deep its timer is nested in others.
 * @property {number} due
 */

const EPOCH = Date.UTC(2026, 0, 15, 10, 30); // A Thursday morning in the middle of a month.
const TICK = 0.001; // Each reading moves the clock a little, so that a loop that waits on it ends.
export const SOON = 4; // Milliseconds. Browsers hold a timer to at least this once it is nested five deep.

const RealDate = Date;
export const clock = shared("clock", {
  now: 0,
  drift: 0,
  ids: 0,
  depth: 0,
  /** @type {Map<number, Task>} */
  tasks: new Map(),
  /** @type {Map<number, FrameRequestCallback>} */
  frames: new Map(),
});

/** @type {(work: () => void, wait?: number, repeats?: boolean, depth?: number) => number} */
const schedule = (work, wait = 0, repeats = false, depth = 0) => {
  const delay = Math.max(Number(wait) || 0, repeats || depth > 5 ? SOON : 0);
  const callback = isFrame ? () => document.defaultView && work() : work; // A frame's timers end with it.
  clock.tasks.set(++clock.ids, { callback, delay, repeats, depth, due: clock.now + delay });
  return clock.ids;
};

/** @type {(repeats: boolean) => (handler: TimerHandler, wait?: number, ...values: unknown[]) => number} */
const timer = (repeats) => (handler, wait, ...values) => {
  // oxlint-disable-next-line no-eval -- A timer may be given its code as a string.
  const callback = typeof handler === "function" ? () => handler(...values) : () => (0, eval)(handler);
  return schedule(callback, wait, repeats, clock.depth + 1);
};
/** @type {(id: number) => void} */
const cancel = (id) => void clock.tasks.delete(id);
const elapsed = () => clock.now + (clock.drift += TICK);
const today = () => EPOCH + Math.floor(elapsed());

// Takes the earliest task that `admits` lets through off the clock. Ties go in the order of scheduling.
/** @type {(admits: (task: Task) => boolean) => Task | null} */
export const takeTask = (admits) => {
  let firstId = 0;
  /** @type {Task | null} */
  let first = null;
  for (const [id, task] of clock.tasks) {
    if ((!first || task.due < first.due) && admits(task)) [firstId, first] = [id, task];
  }
  clock.depth = first?.depth ?? 0;
  if (first) {
    moveClock(first.due);
    if (first.repeats) first.due += first.delay;
    else clock.tasks.delete(firstId);
  }
  return first;
};

/** @type {(time: number) => void} */
export const moveClock = (time) => {
  if (time > clock.now) Object.assign(clock, { now: time, drift: Math.max(clock.drift - (time - clock.now), 0) });
};

Object.assign(window, {
  setTimeout: timer(false),
  setInterval: timer(true),
  clearTimeout: cancel,
  clearInterval: cancel,
  /** @param {FrameRequestCallback} callback */
  requestAnimationFrame: (callback) => (clock.frames.set(++clock.ids, callback), clock.ids),
  /** @param {number} id */
  cancelAnimationFrame: (id) => void clock.frames.delete(id),
  /** @param {IdleRequestCallback} callback */
  requestIdleCallback: (callback) => schedule(() => callback({ didTimeout: false, timeRemaining: () => 50 }), 1),
  cancelIdleCallback: cancel,
  scheduler: undefined,
  /** @param {unknown} data */
  postMessage: (data) =>
    void schedule(() => dispatchEvent(new MessageEvent("message", { data, source: window, origin }))),
  Date: new Proxy(RealDate, {
    apply: () => new RealDate(today()).toString(),
    construct: (_, values, target) => Reflect.construct(RealDate, values.length ? values : [today()], target),
  }),
  // React's scheduler runs on one of these.
  /** @this {Record<"port1" | "port2", EventTarget & { onmessage?: (event: MessageEvent) => void }>} */
  MessageChannel: function MessageChannel() {
    /** @param {"port1" | "port2"} other */
    const port = (other) =>
      Object.assign(new EventTarget(), {
        start() {},
        close() {},
        /** @param {unknown} data */
        postMessage: (data) =>
          void schedule(() => {
            const event = new MessageEvent("message", { data });
            this[other].onmessage?.(event);
            this[other].dispatchEvent(event);
          }),
      });
    [this.port1, this.port2] = [port("port2"), port("port1")];
  },
});
RealDate.now = today;
RealDate.prototype.constructor = window.Date;
performance.now = elapsed;
Object.defineProperty(performance, "timeOrigin", { value: EPOCH });
Object.defineProperty(document.timeline, "currentTime", { get: () => clock.now });

const realFormat = /** @type {() => Intl.DateTimeFormat["format"]} */ (
  Object.getOwnPropertyDescriptor(Intl.DateTimeFormat.prototype, "format")?.get
);
const realParts = Intl.DateTimeFormat.prototype.formatToParts;
Object.defineProperty(Intl.DateTimeFormat.prototype, "format", {
  get() {
    return (date = today()) => realFormat.call(this)(date);
  },
});
Intl.DateTimeFormat.prototype.formatToParts = function (date = today()) {
  return realParts.call(this, date);
};
if (window.Temporal) {
  const instant = () => Temporal.Instant.fromEpochMilliseconds(today());
  const zoned = (zone = "UTC") => instant().toZonedDateTimeISO(zone);
  Object.assign(Temporal.Now, {
    instant,
    zonedDateTimeISO: zoned,
    plainDateTimeISO: (zone = "UTC") => zoned(zone).toPlainDateTime(),
    plainDateISO: (zone = "UTC") => zoned(zone).toPlainDate(),
    plainTimeISO: (zone = "UTC") => zoned(zone).toPlainTime(),
  });
}
