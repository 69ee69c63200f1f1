// The browser's clock. A privacy setting can make it move in steps as long as a click.

import { byId, element } from "./dom.js";
import { _ } from "./language.js";
import { number } from "./numbers.js";

const FINE_MS = 2.5,
  TRIES = 3,
  MOST_LOOKS = 5e6;

/** The least of a few steps, as a busy computer can lengthen any one of them. */
function stepMs() {
  let least = Infinity,
    last = performance.now();
  for (let looks = 0, steps = 0; looks < MOST_LOOKS && steps < TRIES && least > FINE_MS; looks++) {
    const now = performance.now();
    if (now > last) [least, last, steps] = [Math.min(least, now - last), now, steps + 1];
  }
  return least;
}

export function warnOfCoarseClock() {
  const ms = stepMs();
  if (ms <= FINE_MS || ms === Infinity) return;
  const text = _(
    "This browser measures time in steps of {ms} ms. Your times can be wrong by that much. Turn off its fingerprinting protection for this page, or use another browser.",
    { ms: number(ms, 0) },
  );
  byId("gone").after(element("p", { id: "coarse-clock", className: "alert", role: "alert" }, text));
}
