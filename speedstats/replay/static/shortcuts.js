// The keyboard. One list both binds the keys and tells the user of them.

import { blur, element, isIn } from "./dom.js";
import { _ } from "./language.js";

/** @typedef {[what: string, keys: Record<string, (shift: boolean) => void>]} Shortcut */

const FIELDS = "textarea, select:not(#speed), input:not([type=checkbox], [type=range])";

/** @type {Record<string, string>} */
const CAPS = {
  " ": _("Space"),
  Home: _("Home"),
  End: _("End"),
  "-": "−",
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
  onKey((event) => {
    // Digits go by their place, since Shift and some layouts give them other names.
    const key = event.code.match(/^Digit(\d)$/)?.[1] ?? (event.key.length === 1 ? event.key.toLowerCase() : event.key);
    const action = actions.get(key === "=" ? "+" : key); // + needs no Shift
    action?.(event.shiftKey);
    return action !== undefined;
  });
}

/** Offer each key that no field or control needs. `take` says whether it was used. @param {(event: KeyboardEvent) => boolean} take */
export function onKey(take) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key !== "Escape" && isIn(event, FIELDS)) return;
    const reachedByTab = isIn(event, "button, summary, select, input:not([type=range])");
    if (!(event.key === " " && reachedByTab) && take(event)) event.preventDefault();
  });
  // A control used with the mouse lets go of the focus, so that Space still plays and pauses.
  addEventListener("click", (event) => {
    if (event.detail && !document.activeElement?.matches(`select, ${FIELDS}`)) blur();
  });
}
