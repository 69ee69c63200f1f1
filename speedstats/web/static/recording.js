// A run's frames, unpacked, and what they hold at any time.

import { CLOSED } from "./board.js";

export const LEFT = 1, RIGHT = 2, MIDDLE = 4;
export const ONE_CELL = 1, BLOCK = 2;

/** How many of these sorted values are at most `value`. */
export function countUpTo(values, value) {
  let low = 0, high = values.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (values[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function summed(table = {}) {
  return Object.fromEntries(Object.entries(table).map(([name, deltas]) => {
    let total = 0;
    return [name, Float64Array.from(deltas, (delta) => (total += delta))];
  }));
}

export class Recording {
  constructor(frames) {
    Object.assign(this, frames);
    for (const table of ["pointer", "buttons", "clicks", "changes"]) this[table] = summed(frames[table]);
    this.clickCount = this.clicks.t_ms.length;
  }

  clicksAt(ms) {
    return countUpTo(this.clicks.t_ms, ms);
  }

  /** A running total after this many clicks. */
  total(name, clicks) {
    return clicks ? this.clicks[name][clicks - 1] : 0;
  }

  /** Each cell's look after this many clicks. */
  cellsAfter(clicks) {
    const cells = Array(this.width * this.height).fill(CLOSED);
    const count = countUpTo(this.changes.click, clicks - 1);
    for (let change = 0; change < count; change++) cells[this.changes.cell[change]] = this.looks[change];
    return cells;
  }

  /** The middle of a cell. Like every position, it is measured in cells. */
  centre(cell) {
    return [(cell % this.width) + 0.5, Math.floor(cell / this.width) + 0.5];
  }

  /** The pointer's positions over a stretch of time, from where it was to where it is. */
  path(fromMs, toMs) {
    const { t_ms, x, y } = this.pointer, points = [];
    const [first, last] = [fromMs, toMs].map((ms) => Math.max(countUpTo(t_ms, ms) - 1, 0));
    for (let index = first; index <= last; index++) {
      points.push({ ms: t_ms[index], x: x[index] / this.steps_per_cell, y: y[index] / this.steps_per_cell });
    }
    return points;
  }

  /** The pointer's position, the buttons that are down, and how many cells they press. */
  mouseAt(ms) {
    const index = countUpTo(this.buttons.t_ms, ms) - 1;
    const { x, y } = this.path(ms, ms)[0];
    const pressed = ms < this.end_ms ? this.buttons.pressed[index] : 0;
    return { x, y, held: this.buttons.held[index] ?? 0, pressed: pressed ?? 0 };
  }
}
