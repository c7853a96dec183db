// What Storybook's preview says of the story that it shows.

const FAILURES = ["playFunctionThrewException", "storyThrewException", "storyErrored", "configError"];
const ENDS = ["completed", "afterEach", "finished", "errored", "aborted"];

/** @type {(event: string) => any[] | undefined} */
const last = (event) => Reflect.get(window, "__STORYBOOK_ADDONS_CHANNEL__")?.last(event);

export const isStory = new URLSearchParams(location.search).get("viewMode") === "story";

export const storyFailure = () => {
  if (last("storyMissing")) return "Storybook does not find it";
  const [failure] = FAILURES.map(last).find(Boolean) ?? [];
  if (failure) return String(failure.message ?? failure.title ?? failure);
  return document.body?.classList.contains("sb-show-errordisplay") ? (document.querySelector("#error-message")?.textContent ?? "") : "";
};

// Whether it has been drawn, and its play function has run.
export const storyHasEnded = () =>
  Boolean(storyFailure()) || ENDS.includes(Reflect.get(window, "__STORYBOOK_PREVIEW__")?.currentRender?.phase);
