// Moves a slider through these levels. A move is timed until the frame that has its skin has been laid out and painted.
async ([knob, levels]) => {
  const slider = document.querySelector(`[data-knob="${knob}"] input`);
  const screen = document.querySelector("#preview .screen");
  const showing = (source) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => screen.dataset.source === source && resolve(observer.disconnect()));
      observer.observe(screen, { attributeFilter: ["data-source"] });
    });
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const moves = [];
  let start;
  for (const level of levels) {
    start = performance.now();
    slider.value = level;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await showing("live");
    await painted();
    moves.push(performance.now() - start);
  }
  await showing("screenshot");
  await painted();
  return { moves, rest: performance.now() - start };
}
