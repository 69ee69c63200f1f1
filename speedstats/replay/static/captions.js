// The words under the board. While the replay plays, each caption stays until it can have been read.

import { byId, element, setText } from "./dom.js";
import { _ } from "./language.js";
import { number } from "./numbers.js";

/** @import { Transport } from "./transport.js" */

const GLANCE_MS = 1200,
  LETTER_MS = 60;

/** @param {Server.Mark[]} marks */
const textOf = (marks) => marks.map(({ text }) => text).join(" · ");

/** @param {Server.Mark[]} marks */
const readingMs = (marks) => GLANCE_MS + LETTER_MS * textOf(marks).length;

/** @param {Server.Mark} mark */
const isVerdict = (mark) => mark.rings !== undefined;

/**
 * The text, with each cell's name in the colour of its ring. Of two rings on one cell, the later is on top.
 * @type {(text: string, rings: Server.Ring[]) => (Node | string)[]}
 */
export const withRings = (text, rings) =>
  text.split(/(\(\d+, \d+\))/).map((part) => {
    const ring = rings.findLast(({ name }) => name === part);
    return ring ? element("b", { className: `ringed ${ring.role}` }, part) : part;
  });

export class Captions {
  /** @type {Server.Mark[]} */
  #shown = [];
  /** The latest verdict that came while another was being read. @type {Server.Mark | undefined} */
  #waiting;
  /** On the wall's clock, so that a fast replay is no harder to read. */
  #until = 0;
  #timer = 0;
  #seen = { jumps: -1, ms: 0, clicks: 0 };

  /**
   * @param {Transport} transport
   * @param {Server.Kind[]} kinds
   * @param {Server.Ring[]} lastRings Those of the game's end.
   * @param {() => void} redraw
   */
  constructor(transport, kinds, lastRings, redraw) {
    this.lastRings = lastRings;
    this.redraw = redraw;
    this.transport = transport;
    this.kinds = kinds;
    this.marks = kinds.flatMap(({ marks }) => marks.filter(({ better }) => !better)).sort((a, b) => a.t_ms - b.t_ms);
  }

  /** What to play in place of the click that was chosen. */
  get better() {
    return this.#shown[0]?.better;
  }

  get rings() {
    const { clicks, run } = this.transport;
    return [...this.#shown.flatMap(({ rings }) => rings ?? []), ...(clicks === run.clickCount ? this.lastRings : [])];
  }

  update() {
    const { jumps, ms, clicks, run, beforeClick } = this.transport;
    const unreadMs = this.#shown.some(isVerdict) && run.result !== "lost" ? this.#until - performance.now() : 0;
    clearTimeout(this.#timer);
    if (beforeClick) {
      this.#show(this.kinds.flatMap(({ marks }) => marks.filter(({ better, click }) => better && click === clicks)));
    } else if (!this.better && jumps === this.#seen.jumps && ms >= run.end_ms && unreadMs > 0) {
      // The replay has ended, so nothing else would take this caption away.
      this.#timer = setTimeout(this.redraw, unreadMs);
    } else if (this.better || jumps !== this.#seen.jumps || ms >= run.end_ms) {
      this.#waiting = undefined;
      this.#show(this.#here());
    } else if (ms > this.#seen.ms) this.#playOn();
    this.#seen = { jumps, ms, clicks };
  }

  /** What is marked at this moment, or else, until the last click, a verdict that is still fresh. */
  #here() {
    const { ms, clicks, run } = this.transport;
    const now = this.marks.filter(({ t_ms, end_ms, click }) =>
      end_ms === undefined ? click === clicks - 1 : t_ms <= ms && ms < end_ms,
    );
    if (now.length || clicks === run.clickCount) return now;
    return this.marks
      .filter((mark) => isVerdict(mark) && (mark.click ?? 0) < clicks && ms - mark.t_ms < readingMs([mark]))
      .slice(-1);
  }

  #playOn() {
    const { ms, clicks } = this.transport,
      seen = this.#seen;
    const passed = this.marks.filter(({ t_ms, click }) =>
      click === undefined ? seen.ms < t_ms && t_ms <= ms : seen.clicks <= click && click < clicks,
    );
    this.#waiting = passed.filter(isVerdict).at(-1) ?? this.#waiting;
    const read = performance.now() >= this.#until;
    if (this.#waiting && (read || !this.#shown.some(isVerdict))) {
      this.#show([this.#waiting]);
      this.#waiting = undefined;
    } else if (read && (passed.length || !this.#shown.some(({ end_ms = -Infinity }) => ms < end_ms))) {
      this.#show(passed.slice(-1));
    }
  }

  /** A mark's words, after a small copy of the ring on its click. @param {Server.Mark} mark */
  #worded(mark) {
    const words = element("span", {}, ...withRings(mark.text, this.rings));
    if (mark.click === undefined) return words;
    const cell = this.transport.run.clicks.cell[mark.click],
      role = this.rings.findLast((ring) => ring.cell === cell)?.role;
    words.className = isVerdict(mark) ? "of-ring verdict" : "of-ring";
    words.style.setProperty("--ring", `var(--${role ?? this.kinds.find(({ marks }) => marks.includes(mark))?.colour})`);
    return words;
  }

  /** @param {Server.Mark[]} marks */
  #show(marks) {
    this.#shown = marks;
    this.#until = marks.length ? performance.now() + readingMs(marks) : 0;
    if (marks.length || byId("caption").hasChildNodes())
      byId("caption").replaceChildren(...marks.flatMap((mark, index) => [index ? " · " : "", this.#worded(mark)]));
    setText("caption-time", marks.length ? _("{time} s", { time: number(marks[0].t_ms / 1000) }) : "");
  }
}
