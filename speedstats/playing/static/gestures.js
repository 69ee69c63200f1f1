// Some browsers take a drag with the right button for Back, and that is the movement of a 1.5 click.
// So a board that is clicked gets a second entry in the history, and Back from that stays on the page.

import { blur, byId } from "./dom.js";

/** A browser acts on a gesture when the button goes up. */
const GESTURE_MS = 1000;
const RIGHT_BIT = 2;

const isOnSpare = () => Boolean(history.state?.spare);

/** @type {(area: HTMLElement, isPlaying: () => boolean) => void} */
export function guardAgainstGestures(area, isPlaying) {
  let onSpare = isOnSpare(),
    dragging = false,
    draggedMs = -Infinity;
  const hasDragged = () => dragging || performance.now() - draggedMs < GESTURE_MS;
  /** @param {MouseEvent} event */
  const followDrag = ({ type, buttons }) => {
    if (dragging) draggedMs = performance.now();
    dragging = Boolean(buttons & RIGHT_BIT) && (dragging || type === "mousemove");
  };
  window.addEventListener("mousemove", followDrag);
  window.addEventListener("mouseup", followDrag);

  // Only at a press, so that a second Back in a row does leave.
  area.addEventListener("mousedown", () => {
    if (!onSpare) history.pushState({ ...history.state, spare: true }, "");
    onSpare = true;
  });
  window.addEventListener("popstate", () => {
    if (onSpare === isOnSpare()) return;
    onSpare = isOnSpare();
    if (isPlaying() || hasDragged()) byId("gestures").hidden = false;
    else history.go(onSpare ? 1 : -1); // the player meant it, and to them the two entries are one page
  });
  // Other gestures reload or close the tab. There a page can only have the browser ask.
  window.addEventListener("beforeunload", (event) => {
    if (!(isPlaying() && hasDragged())) return;
    event.preventDefault();
    byId("gestures").hidden = false;
  });
  byId("gestures-close").onclick = () => {
    blur(); // or Space would go to this button
    byId("gestures").hidden = true;
  };
}
