// The style sheet's colours, for drawing on a canvas.

const known = new Map();

/** @type {(name: string) => string} */
export function colour(name) {
  if (!known.has(name))
    known.set(name, getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim());
  return known.get(name);
}
