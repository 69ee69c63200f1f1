// The best plan, which takes the game's place on the board while it is watched.

import { byId, setText } from "./dom.js";
import { drawClicks } from "./hindsight.js";
import { isClosed } from "./overlay.js";
import { Recording } from "./recording.js";
import { Transport } from "./transport.js";

export class PlanView {
  /**
   * @param {Server.Plan} plan
   * @param {() => void} changed
   */
  constructor({ run, steps, texts }, changed) {
    this.steps = steps;
    this.texts = texts;
    this.run = new Recording(run);
    this.transport = new Transport(this.run, changed);
  }

  /** The last click, and what it opened. @type {Layer["draw"]} */
  draw(pen, { clicks, cells, pixel }) {
    if (!clicks) return;
    const before = this.run.cellsAfter(clicks - 1),
      opens = [...cells.keys()].filter((cell) => isClosed(before[cell]) && !isClosed(cells[cell]));
    drawClicks(pen, this.run, { steps: [this.steps[clicks - 1]], opens }, pixel);
  }

  tell() {
    setText("plan-step", this.texts[this.transport.clicks]);
    byId("scrub").ariaValueText = this.texts[this.transport.clicks];
  }
}
