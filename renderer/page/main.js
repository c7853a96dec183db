// Runs in every page before the bundle's own script. renderer/runtime.py links it with all that it imports.

// This comes first, since it keeps the functions that the overrides replace.
import "./dom/native.js";
import "./overrides/clock.js";
import "./overrides/random.js";
import "./overrides/isolation.js";
import "./overrides/diagnostics.js";
import "./overrides/reads.js";
import "./overrides/observers.js";
import "./overrides/animations.js";
import "./overrides/requests.js";
import "./overrides/needs.js";
import "./overrides/canvas.js";

import { config } from "fourup:config";
import { commands } from "./commands.js";
import { isFrame } from "./dom/shared.js";
import { reads } from "./overrides/reads.js";
import { setModeEarly } from "./settling/mode.js";
import { earlyEditor } from "./theming/edits.js";
import { setSkin } from "./theming/skin.js";

if (config.skin && !isFrame) {
  setSkin(config.skin);
  reads.hook = earlyEditor(config.edits);
}
setModeEarly();

const { stringify } = JSON;
/** @type {(name: keyof typeof commands, given: never) => Promise<string>} */
const call = async (name, given) => stringify((await commands[name](given)) ?? null);
Object.defineProperty(window, "__fourup", { value: call });
