// A run's frames, unpacked, and what they hold at any time.

import { CLOSED } from "./board.js";

export const LEFT = 1,
  RIGHT = 2,
  MIDDLE = 4;
export const BLOCK = 2;

/** How many of these sorted values are at most `value`. @type {(values: number[], value: number) => number} */
export function countUpTo(values, value) {
  let low = 0,
    high = values.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (values[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Columns of differences, as columns of values. @type {<Table extends object>(table: Table) => Table} */
export function summed(table) {
  const sums = structuredClone(table);
  for (const column of Object.values(sums)) for (let at = 1; at < column.length; at++) column[at] += column[at - 1];
  return sums;
}

/** The clicks alone, which is all that a game on another board needs. */
export class Pace {
  /** @param {Server.Pace} frames */
  constructor(frames) {
    this.bbbv = frames.bbbv;
    this.result = frames.result;
    this.end_ms = frames.end_ms;
    this.clicks = summed(frames.clicks);
    this.clickCount = this.clicks.t_ms.length;
  }

  /** @param {number} ms */
  clicksAt(ms) {
    return countUpTo(this.clicks.t_ms, ms);
  }

  /** A running total after this many clicks. @type {(name: keyof Server.Clicks, clicks: number) => number} */
  total(name, clicks) {
    return this.clicks[name]?.[clicks - 1] ?? 0;
  }
}

export class Recording extends Pace {
  /** @param {Server.Frames} frames */
  constructor(frames) {
    super(frames);
    this.width = frames.width;
    this.height = frames.height;
    this.mines = frames.mines;
    this.start_ms = frames.start_ms;
    this.steps_per_cell = frames.steps_per_cell;
    this.looks = frames.looks;
    this.pointer = summed(frames.pointer);
    this.buttons = summed(frames.buttons);
    this.changes = summed(frames.changes);
  }

  /** Each cell's look after this many clicks. @type {(clicks: number) => string[]} */
  cellsAfter(clicks) {
    const cells = Array(this.width * this.height).fill(CLOSED);
    const count = countUpTo(this.changes.click, clicks - 1);
    for (let change = 0; change < count; change++) cells[this.changes.cell[change]] = this.looks[change];
    return cells;
  }

  /** The middle of a cell. Like every position, it is measured in cells. @type {(cell: number) => [number, number]} */
  centre(cell) {
    return [(cell % this.width) + 0.5, Math.floor(cell / this.width) + 0.5];
  }

  /**
   * The pointer's positions over a stretch of time, from where it was to where it is.
   * @type {(fromMs: number, toMs: number) => (Point & { ms: number })[]}
   */
  path(fromMs, toMs) {
    const { t_ms, x, y } = this.pointer,
      points = [];
    const [first, last] = [fromMs, toMs].map((ms) => Math.max(countUpTo(t_ms, ms) - 1, 0));
    for (let index = first; index <= last; index++) {
      points.push({ ms: t_ms[index], x: x[index] / this.steps_per_cell, y: y[index] / this.steps_per_cell });
    }
    return points;
  }

  /** The pointer's position, the buttons that are down, and how many cells they press. @param {number} ms */
  mouseAt(ms) {
    const index = countUpTo(this.buttons.t_ms, ms) - 1;
    const { x, y } = this.path(ms, ms)[0];
    const pressed = ms < this.end_ms ? this.buttons.pressed[index] : 0;
    return { x, y, held: this.buttons.held[index] ?? 0, pressed: pressed ?? 0 };
  }
}
