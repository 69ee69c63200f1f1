// The probability overlay: each closed cell's chance of a mine, in percent, as Python counted it.

import { FLAG } from "./board.js";
import { _ } from "./language.js";
import { isClosed } from "./overlay.js";
import { colour } from "./palette.js";
import { countUpTo, summed } from "./recording.js";

/** @import { Recording } from "./recording.js" */

const UNKNOWN = -1,
  SMALLEST_LETTERED = 11;
const PENNANT = new Path2D("M-13-14l13 5-13 5z");

/** Green is safe and red a mine; between them, pale yellow deepens to orange. @param {number} percent */
const tint = (percent) =>
  percent === 0 ? "#6ee7b7" : percent === 100 ? "#f87171" : `hsl(${56 - 0.36 * percent} 96% ${88 - 0.26 * percent}%)`;

/** @type {(run: Recording, frames: Server.Chances) => Required<Layer> & { isKnown(clicks: number): boolean }} */
export function chancesLayer(run, frames) {
  const steps = summed(frames.steps),
    changes = summed(frames.changes);
  /** @param {number} clicks */
  const elsewhereAfter = (clicks) => steps.elsewhere[countUpTo(steps.clicks, clicks) - 1];

  /** By cell. One with no entry is away from the numbers. @type {(clicks: number) => (number | undefined)[]} */
  function namedAfter(clicks) {
    const named = Array(run.width * run.height);
    for (let at = 0, end = countUpTo(changes.clicks, clicks); at < end; at++)
      named[changes.cell[at]] = frames.percents[at];
    return named;
  }

  return {
    toggle: { label: _("Mine chances"), key: "p", on: false },
    isKnown: (clicks) => elsewhereAfter(clicks) !== UNKNOWN,
    draw(pen, { clicks, cells, pixel }) {
      if (!this.isKnown(clicks)) return;
      const named = namedAfter(clicks),
        elsewhere = elsewhereAfter(clicks);
      pen.scale(1 / 32, 1 / 32); // browsers round a font of less than a pixel
      Object.assign(pen, { font: "600 16px system-ui, sans-serif", textAlign: "center" });
      cells.forEach((look, cell) => {
        const percent = named[cell] ?? elsewhere;
        if (!isClosed(look) || (look === FLAG && percent === 100)) return;
        const [x, y] = run.centre(cell).map((middle) => 32 * middle),
          flagged = look === FLAG,
          tinted = flagged || named[cell] !== undefined;
        pen.translate(x, y);
        if (tinted) Object.assign(pen, { fillStyle: tint(percent) }).fillRect(-14, -14, 28, 28);
        // The flag moves to a corner, out of the number's way.
        if (flagged) Object.assign(pen, { fillStyle: "#b91c1c" }).fill(PENNANT);
        pen.fillStyle = tinted ? "#111827" : colour("far-chance");
        if (pixel * SMALLEST_LETTERED <= 1) pen.fillText(`${percent}`, 0, flagged ? 11 : 6, 26);
        pen.translate(-x, -y);
      });
    },
  };
}
