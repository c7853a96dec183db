// Lets the pointer be moved without the page's script hearing of it.

let isMuted = false;

/** @type {(on: boolean) => void} */
export const mutePointer = (on) => void (isMuted = on);

for (const kind of ["pointer", "mouse"]) {
  for (const what of ["move", "over", "out", "enter", "leave"]) {
    addEventListener(kind + what, (event) => isMuted && event.isTrusted && event.stopImmediatePropagation(), true);
  }
}
