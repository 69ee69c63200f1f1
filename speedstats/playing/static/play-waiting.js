// Shows that a board is being dealt, once that takes long enough to notice.

import { byId, setText } from "./dom.js";
import { _ } from "./language.js";
import { number } from "./numbers.js";

const EVERY_MS = 300;
let timer = 0;

/** @param {boolean} waiting */
export function showWaiting(waiting) {
  if (waiting === Boolean(timer)) return;
  clearInterval(timer);
  byId("waiting").hidden = true;
  const since = performance.now();
  const show = () => {
    const seconds = number(Math.ceil((performance.now() - since) / 1000), 0);
    setText("waited", _("Looking for a board... {seconds} s", { seconds }));
    byId("waiting").hidden = false;
  };
  timer = waiting ? setInterval(show, EVERY_MS) : 0;
}
