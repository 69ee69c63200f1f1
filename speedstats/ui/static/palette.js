// The style sheet's colours, for drawing on a canvas.

const known = new Map();
const dark = matchMedia("(prefers-color-scheme: dark)");
dark.addEventListener("change", () => known.clear());

/** Call back when the system's theme changes, as a canvas must then be drawn again. @param {() => void} callback */
export const onThemeChange = (callback) => dark.addEventListener("change", callback);

/** @type {(name: string) => string} */
export function colour(name) {
  if (!known.has(name))
    known.set(name, getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim());
  return known.get(name);
}
