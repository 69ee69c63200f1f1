// The keyboard. One list both binds the keys and tells the user of them.

import { blur, element, isIn } from "./dom.js";
import { _ } from "./language.js";

/** @typedef {[what: string, keys: Record<string, (shift: boolean) => void>]} Shortcut */

/** @type {Record<string, string>} */
const CAPS = {
  " ": _("Space"),
  Home: _("Home"),
  End: _("End"),
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: _("Esc"),
};

/** @type {(shortcuts: Shortcut[], help: HTMLElement) => void} */
export function bindKeys(shortcuts, help) {
  const actions = new Map(shortcuts.flatMap(([, keys]) => Object.entries(keys)));
  /** @param {string} key */
  const cap = (key) => element("kbd", {}, CAPS[key] ?? key.toUpperCase());
  help.append(...shortcuts.map(([what, keys]) => element("span", {}, ...Object.keys(keys).map(cap), what)));
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // Digits go by their place, since Shift and some layouts give them other names.
    const key = event.code.match(/^Digit(\d)$/)?.[1] ?? (event.key.length === 1 ? event.key.toLowerCase() : event.key);
    const reachedByTab = isIn(event, "button, select, [type=checkbox]");
    if (!actions.has(key) || (key === " " && reachedByTab)) return;
    event.preventDefault();
    actions.get(key)?.(event.shiftKey);
  });
  // A control used with the mouse lets go of the focus, so that Space still plays and pauses.
  addEventListener("click", (event) => {
    if (event.detail && !isIn(event, "select")) setTimeout(blur);
  });
}
