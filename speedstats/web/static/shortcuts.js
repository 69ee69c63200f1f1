// The keyboard. One list both binds the keys and tells the user of them.

import { element } from "./dom.js";

const CAPS = { " ": "Space", ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Escape: "Esc" };

/** Each shortcut is [what it does, { key: action }]. An action is told whether Shift is down. */
export function bindKeys(shortcuts, help) {
  const actions = new Map(shortcuts.flatMap(([, keys]) => Object.entries(keys)));
  const cap = (key) => element("kbd", {}, CAPS[key] ?? key[0].toUpperCase() + key.slice(1));
  help.append(...shortcuts.map(([what, keys]) => element("span", {}, ...Object.keys(keys).map(cap), what)));
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // Digits go by their place, since Shift and some layouts give them other names.
    const key = event.code.match(/^Digit(\d)$/)?.[1] ?? (event.key.length === 1 ? event.key.toLowerCase() : event.key);
    const reachedByTab = event.target.matches?.("button, select, [type=checkbox]");
    if (!actions.has(key) || (key === " " && reachedByTab)) return;
    event.preventDefault();
    actions.get(key)(event.shiftKey);
  });
  // A control used with the mouse lets go of the focus, so that Space still plays and pauses.
  addEventListener("click", (event) => {
    if (event.detail && !event.target.closest("select")) setTimeout(() => document.activeElement.blur());
  });
}
