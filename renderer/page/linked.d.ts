// The one module that is no file. renderer/runtime.py supplies it on each load.
declare module "fourup:config" {
  export const config: import("./messages.js").Config;
}

// Imported `with { type: "text" }`.
declare module "*.css" {
  const text: string;
  export default text;
}
