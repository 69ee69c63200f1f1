// The slow view of a 1.5 click: how long each button was down, on a scale of milliseconds.

import { byId } from "./dom.js";
import { countUpTo } from "./recording.js";

const MARGIN_MS = 40, LONGEST_TAIL_MS = 250;

export class TimingView {
  constructor(transport, timings) {
    Object.assign(this, { transport, timings, starts: timings.map(({ right_down }) => right_down - MARGIN_MS) });
    byId("slowly").onclick = () => this.watch();
  }

  watch() {
    this.transport.playSlowly(...this.span);
  }

  /** The latest 1.5 click to have begun, or else the first. */
  show(ms) {
    let index = Math.max(countUpTo(this.starts, ms) - 1, 0);
    if (index && ms <= this.timings[index - 1].chord) index--; // the margins of quick ones overlap
    if (index !== this.index) this.#choose(index);
    byId("timing-head").style.left = this.#place(ms);
  }

  #place(ms) {
    const [start, end] = this.span;
    return `${100 * (ms - start) / (end - start)}%`;
  }

  #choose(index) {
    const { right_down, left_down, chord, left_up, right_up } = this.timings[index];
    const last = Math.min(Math.max(left_up ?? chord, right_up ?? chord), chord + LONGEST_TAIL_MS);
    const end = Math.min(last + MARGIN_MS, Math.max((this.starts[index + 1] ?? Infinity) - 1, chord));
    this.index = index;
    this.span = [this.starts[index], end];
    for (const [id, down, up] of [["right-hold", right_down, right_up], ["left-hold", left_down, left_up]]) {
      Object.assign(byId(id).style, { left: this.#place(down), right: `calc(100% - ${this.#place(up ?? end)})` });
    }
    byId("chord-line").style.left = this.#place(chord);
    byId("timing-title").textContent = `1.5 click ${index + 1} of ${this.timings.length}`;
    const held = (down, up) => (up === null ? "to the end" : `${up - down} ms`);
    byId("timing-text").textContent = `After the flag: left down at ${left_down - right_down} ms, chord at ${chord - right_down} ms. `
      + `Held: right ${held(right_down, right_up)}, left ${held(left_down, left_up)}.`;
  }
}
