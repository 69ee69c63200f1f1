// The slow view of a 1.5 click: how long each button was down, on a scale of milliseconds.

import { byId, element, setText } from "./dom.js";
import { _ } from "./language.js";
import { countUpTo } from "./recording.js";

/** @import { Transport } from "./transport.js" */

const MARGIN_MS = 40,
  LONGEST_TAIL_MS = 250;

export class TimingView {
  index = -1;
  /** @type {[start: number, end: number]} */
  span = [0, 0];

  /**
   * @param {Transport} transport
   * @param {Server.ButtonTiming[]} timings
   */
  constructor(transport, timings) {
    this.transport = transport;
    this.timings = timings;
    this.starts = timings.map(({ right_down }) => right_down - MARGIN_MS);
    byId("slowly").onclick = () => this.watch();
  }

  watch() {
    this.transport.playSlowly(...this.span);
  }

  /** The latest 1.5 click to have begun, or else the first. @param {number} ms */
  show(ms) {
    let index = Math.max(countUpTo(this.starts, ms) - 1, 0);
    if (index && ms <= this.timings[index - 1].chord) index--; // the margins of quick ones overlap
    if (index !== this.index) this.#choose(index);
    byId("timing-head").style.left = this.#place(ms);
  }

  /** @param {number} ms */
  #place(ms) {
    const [start, end] = this.span;
    return `${(100 * (ms - start)) / (end - start)}%`;
  }

  /** @param {number} index */
  #choose(index) {
    const { right_down, left_down, chord, left_up, right_up } = this.timings[index];
    const last = Math.min(Math.max(left_up ?? chord, right_up ?? chord), chord + LONGEST_TAIL_MS);
    const end = Math.min(last + MARGIN_MS, Math.max((this.starts[index + 1] ?? Infinity) - 1, chord));
    this.index = index;
    this.span = [this.starts[index], end];
    this.#hold("right-hold", right_down, right_up ?? end);
    this.#hold("left-hold", left_down, left_up ?? end);
    byId("chord-line").style.left = this.#place(chord);
    setText("timing-title", _("1.5 click: {number} of {count}", { number: index + 1, count: this.timings.length }));
    const sentences = [
      _("The chord came {ms} ms after the flag.", { ms: chord - right_down }),
      _("The left button went down {ms} ms after the flag.", { ms: left_down - right_down }),
      right_up === null
        ? _("The right button stayed down to the end.")
        : _("The right button was down for {ms} ms.", { ms: right_up - right_down }),
      left_up === null
        ? _("The left button stayed down to the end.")
        : _("The left button was down for {ms} ms.", { ms: left_up - left_down }),
    ];
    byId("timing-text").replaceChildren(...sentences.map((sentence) => element("div", {}, sentence)));
  }

  /** @type {(id: string, down: number, up: number) => void} */
  #hold(id, down, up) {
    Object.assign(byId(id).style, { left: this.#place(down), right: `calc(100% - ${this.#place(up)})` });
  }
}
