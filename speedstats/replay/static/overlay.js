// What is drawn over the board.

import { CLOSED, FLAG, QUESTION } from "./board.js";
import { penOf } from "./dom.js";
import { drawClicks } from "./hindsight.js";
import { _ } from "./language.js";
import { colour } from "./palette.js";
import { LEFT, MIDDLE, RIGHT } from "./recording.js";

/** @import { BoardView } from "./board.js" */
/** @import { Captions } from "./captions.js" */
/** @import { Recording } from "./recording.js" */

const TRAIL_MS = 700,
  RING_MS = 350;
const ARROW = new Path2D("M0 0v15l3.7-3.4 2.6 6 2.5-1.1-2.6-5.9h5z");
const DISC = { left: [LEFT, 0.5, 1], right: [RIGHT, -0.5, 1], ink: [MIDDLE, 0, 2] };

/** @param {string} look */
export const isClosed = (look) => look === CLOSED || look === FLAG || look === QUESTION;

/** @type {(canvas: HTMLCanvasElement, board: BoardView, layers: Layer[], moment: Moment) => void} */
export function drawOverlay(canvas, board, layers, moment) {
  const { width, height } = board.canvas;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = penOf(canvas);
  pen.clearRect(0, 0, width, height);
  for (const layer of layers.filter(({ toggle }) => toggle?.on ?? true)) {
    pen.save();
    pen.scale(board.side, board.side);
    pen.lineCap = pen.lineJoin = "round";
    layer.draw(pen, moment);
    pen.restore();
  }
}

/** @type {(pen: Pen, x: number, y: number, radius: number) => void} */
function circle(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/** @type {(run: Recording) => Layer} */
export const minesLayer = (run) => ({
  toggle: { label: _("Show the mines"), key: "m", on: false },
  draw(pen, { cells }) {
    pen.fillStyle = `${colour("mine")}a0`;
    for (const cell of run.mines.filter((mine) => cells[mine] === CLOSED)) {
      circle(pen, ...run.centre(cell), 0.2);
      pen.fill();
    }
  },
});

/** @type {(run: Recording) => Layer} */
export const trailLayer = (run) => ({
  toggle: { label: _("Mouse path"), key: "t", on: true },
  draw: (pen, moment) => drawTrail(pen, run, moment, colour("accent")),
});

/** @type {() => Layer} */
export const pointerLayer = () => ({
  draw: (pen, { mouse, pixel }) => drawPointer(pen, mouse, pixel, "#fff", "#1c2430"),
});

/**
 * A ring on the cell of each marked click, for a moment after it.
 * @type {(run: Recording, kinds: Server.Kind[]) => Layer}
 */
export const marksLayer = (run, kinds) => ({
  draw(pen, { ms, clicks, pixel }) {
    pen.lineWidth = 2.5 * pixel;
    for (const kind of kinds) {
      pen.strokeStyle = colour(kind.colour);
      for (const { click, t_ms, better } of kind.marks) {
        if (better || click === undefined || click >= clicks || ms - t_ms >= RING_MS) continue;
        pen.globalAlpha = 1 - (ms - t_ms) / RING_MS;
        circle(pen, ...run.centre(run.clicks.cell[click]), 0.68);
        pen.stroke();
      }
    }
  },
});

/** @type {(run: Recording, captions: Captions) => Layer} */
export const betterLayer = (run, captions) => ({
  draw: (pen, { pixel }) => captions.better && drawClicks(pen, run, captions.better, pixel),
});

/**
 * A ring on each cell that the words on the page name, and at a loss the fatal click's risk.
 * @type {(run: Recording, captions: Captions, ending: Server.Ending) => Layer}
 */
export const ringsLayer = (run, captions, ending) => ({
  draw(pen, { clicks, pixel }) {
    const over = clicks === run.clickCount;
    for (const { cell, role } of captions.rings) {
      circle(pen, ...run.centre(cell), Math.max(0.66, 8 * pixel));
      Object.assign(pen, { strokeStyle: colour("card"), lineWidth: 5.5 * pixel }).stroke();
      Object.assign(pen, { strokeStyle: colour(role), lineWidth: 3 * pixel }).stroke();
    }
    if (over && ending.risk) drawRisk(pen, run, ending.rings, _("Risk {risk}", { risk: ending.risk }), pixel);
  },
});

/**
 * A label above or below the first ring, wherever it is on the board and hides the fewest others.
 * @type {(pen: Pen, run: Recording, rings: Server.Ring[], text: string, pixel: number) => void}
 */
function drawRisk(pen, run, rings, text, pixel) {
  pen.scale(pixel, pixel); // browsers round a font of less than a pixel
  Object.assign(pen, { font: "700 13px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  const [[cellX, cellY], ...others] = rings.map(({ cell }) => run.centre(cell).map((middle) => middle / pixel));
  const half = pen.measureText(text).width / 2 + 6,
    away = Math.max(0.66 / pixel, 8) + 14;
  const x = Math.max(half, Math.min(cellX, run.width / pixel - half));
  /** @param {number} y */
  const hidden = (y) => others.filter(([ox, oy]) => Math.abs(ox - x) < half + away && Math.abs(oy - y) < away).length;
  const [y = cellY] = [cellY - away, cellY + away]
    .filter((y) => y >= 10 && y <= run.height / pixel - 10)
    .sort((a, b) => hidden(a) - hidden(b));
  pen.beginPath();
  pen.roundRect(x - half, y - 10, 2 * half, 20, 6);
  Object.assign(pen, { fillStyle: colour("played") }).fill();
  Object.assign(pen, { fillStyle: colour("card") }).fillText(text, x, y + 1);
}

/**
 * A second run on the same board: its pointer, and a tint on the cells that only it has opened.
 * @type {(ghost: Recording) => Layer}
 */
export const ghostLayer = (ghost) => ({
  toggle: { label: _("Ghost"), key: "g", on: true },
  draw(pen, moment) {
    const { ms, cells, pixel } = moment;
    Object.assign(pen, { fillStyle: colour("ghost"), globalAlpha: 0.3 });
    ghost.cellsAfter(ghost.clicksAt(ms)).forEach((look, cell) => {
      if (/[.\d]/.test(look) && isClosed(cells[cell]))
        pen.fillRect(cell % ghost.width, Math.floor(cell / ghost.width), 1, 1);
    });
    drawTrail(pen, ghost, moment, colour("ghost"));
    pen.globalAlpha = 0.9;
    drawPointer(pen, { ...ghost.mouseAt(ms), held: 0 }, pixel, colour("ghost"), "#fff");
  },
});

/** @type {(pen: Pen, run: Recording, moment: Moment, stroke: string) => void} */
function drawTrail(pen, run, { ms, pixel }, stroke) {
  const points = run.path(ms - TRAIL_MS, ms);
  Object.assign(pen, { strokeStyle: stroke, lineWidth: 2.5 * pixel, lineCap: "butt" });
  points.slice(1).forEach((point, before) => {
    pen.globalAlpha = 0.9 * (1 - (ms - point.ms) / TRAIL_MS);
    pen.beginPath();
    pen.moveTo(points[before].x, points[before].y);
    pen.lineTo(point.x, point.y);
    pen.stroke();
  });
}

/**
 * The arrow, on a disc whose halves show the buttons that are down.
 * @type {(pen: Pen, mouse: Point & { held: number }, pixel: number, fill: string, stroke: string) => void}
 */
function drawPointer(pen, { x, y, held }, pixel, fill, stroke) {
  const scale = Math.min(1.15 * pixel, 0.07);
  pen.translate(x, y);
  pen.scale(scale, scale);
  for (const [name, [button, from, turn]] of Object.entries(DISC)) {
    if (!(held & button)) continue;
    pen.fillStyle = `${colour(name)}b0`;
    pen.beginPath();
    pen.arc(0, 0, 11, from * Math.PI, (from + turn) * Math.PI);
    pen.fill();
  }
  Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineWidth: 1.2 });
  pen.fill(ARROW);
  pen.stroke(ARROW);
}
