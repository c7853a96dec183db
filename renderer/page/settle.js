// Steps the clock until the page has finished drawing itself.

// Milliseconds. Entry animations end within the last; steps of over 500 would look like lag to animation libraries.
const FRAMES = [16, 32, 48, 100, 250, 500, 1000, 1500, 2000, 2500, 3000, 3500];
const HORIZON = FRAMES.at(-1);
// Beyond the horizon, for animations that count frames. An endless one stops at the last.
const OVERTIME = { frames: 240, step: 50 };
const MAX_TASKS = 2500; // Between two frames, so that messages which answer each other do not stop the clock.
const MAX_SCREENS = 40;

let flooded = false;

const runTasks = async (until) => {
  const admits = (task) => task.due <= until && (task.due <= HORIZON || (task.delay < SOON && !flooded));
  for (let count = 0, task; count < MAX_TASKS && (task = takeTask(admits)); count++) {
    flooded ||= count === MAX_TASKS - 1;
    attempt(task.callback);
    await yieldToBrowser();
    if (pending.size) await Promise.all(pending);
  }
};

let seenChanges = -1;

// Returns whether the page changed.
const runFrame = async (time) => {
  const before = changes.count;
  await runTasks(time);
  moveClock(time);
  for (const target of scrolled) {
    scrolled.delete(target);
    target.dispatchEvent(new Event("scroll", { bubbles: target === document }));
  }
  for (const [id, callback] of [...clock.frames]) {
    if (clock.frames.delete(id)) attempt(callback, time);
    await null;
  }
  await yieldToBrowser();
  if (config.hasCode && time <= HORIZON) await hostIsIdle();
  if (changes.count === seenChanges) return false;
  seenChanges = changes.count;
  keepMode();
  reads.hook();
  await arrived();
  let more = stillAnimations();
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
  const visit = async (top) => {
    realScroll({ top, behavior: "instant" });
    scrolled.add(document);
    await runFrame(clock.now + 1);
    await runFrame(clock.now + 1);
  };
  const height = () => boxOf(document.documentElement).height;
  for (let screen = 1; screen <= MAX_SCREENS && scrollY + innerHeight < height(); screen++) await visit((screen * innerHeight) / 1.25);
  if (scrollY) await visit(0);
};

// Theme providers reset the mode when they mount.
const keepMode = () => {
  const { mode } = config;
  for (const element of mode ? [document.documentElement, document.body] : []) {
    if (!element) continue;
    const other = mode === "dark" ? "light" : "dark";
    const isRoot = element === document.documentElement;
    if (element.classList.contains(other)) element.classList.replace(other, mode);
    else if (isRoot && !element.classList.contains(mode)) element.classList.add(mode);
    if (element.style.colorScheme === other) element.style.colorScheme = mode;
    for (const name of ["data-theme", "data-mode", "data-color-scheme", "data-bs-theme"]) {
      const value = element.getAttribute(name);
      if (value === other || (value === null && isRoot && name === "data-theme")) element.setAttribute(name, mode);
    }
  }
};

const settle = async () => {
  findRoots();
  keepMode();
  await arrived();
  const wanting = everything("[autofocus]");
  if (document.activeElement === document.body) wanting.find((element) => element.checkVisibility())?.focus();
  for (const element of wanting) element.removeAttribute("autofocus");
  for (const time of FRAMES) {
    await runFrame(time);
    if (time === 500 && config.fullPage) await scrollThrough();
  }
  await runOvertime();
  life.settled = true;
  keepMode();
  roots.forEach(adopt);
  stillAnimations();
  endSmil();
  stillWidgets();
};
