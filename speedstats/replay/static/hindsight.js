// The least clicks and the lost ones: asking the app for them, and drawing better clicks on the board.

import { _ } from "./language.js";
import { colour } from "./palette.js";

/** @import { Recording } from "./recording.js" */

const ASK_EVERY_MS = 300;
const FLAG = new Path2D("M-3-6l9 3.5-7.5 3.5v5h-1.5z");

/**
 * Ask until the app has worked it out. It is null if that failed, or is no longer wanted.
 * @type {(address: string, isWanted?: () => boolean) => Promise<Server.Hindsight | null>}
 */
export async function askForHindsight(address, isWanted = () => true) {
  try {
    while (isWanted()) {
      const response = await fetch(address);
      if (response.status !== 202) return response.ok ? await response.json() : null;
      await new Promise((wake) => setTimeout(wake, ASK_EVERY_MS));
    }
  } catch {
    // The app has quit.
  }
  return null;
}

export const failureText = () => _("We could not find the least clicks.");

/**
 * Clicks in green, over a tint on the cells that they open. A left click is a disc, and a chord a square.
 * @type {(pen: Pen, run: Recording, clicks: Omit<Server.Better, "looks">, pixel: number) => void}
 */
export function drawClicks(pen, run, { steps, opens }, pixel) {
  const green = colour("safer");
  pen.fillStyle = `${green}40`;
  for (const cell of opens) pen.fillRect(cell % run.width, Math.floor(cell / run.width), 1, 1);
  for (const cell of new Set(steps.map((step) => step.cell))) {
    const order = [...steps.keys()].filter((index) => steps[index].cell === cell),
      types = order.map((index) => steps[index].type),
      scale = Math.max(1 / 24, pixel / 2); // browsers round a font of less than a pixel
    pen.save();
    pen.translate(...run.centre(cell));
    pen.scale(scale, scale);
    Object.assign(pen, { fillStyle: green, strokeStyle: green, lineWidth: 2.5 });
    if (types.includes("chord")) pen.strokeRect(-11.5, -11.5, 23, 23);
    if (types.includes("left")) {
      pen.beginPath();
      pen.arc(0, 0, types.includes("chord") ? 9 : 11, 0, 2 * Math.PI);
      pen.stroke();
    }
    if (types.includes("right")) {
      pen.fillRect(-11, -11, 22, 22);
      Object.assign(pen, { fillStyle: colour("card") }).fill(FLAG);
    }
    pen.restore();
  }
  if (steps.length > 1) drawOrder(pen, run, steps, pixel);
}

/** Each click's number, at the corner of its cell. @type {(pen: Pen, run: Recording, steps: Server.Step[], pixel: number) => void} */
function drawOrder(pen, run, steps, pixel) {
  const scale = Math.max(1 / 28, pixel * 0.7);
  pen.scale(scale, scale);
  Object.assign(pen, { font: "700 11px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  for (const cell of new Set(steps.map((step) => step.cell))) {
    const text = steps.flatMap((step, index) => (step.cell === cell ? [index + 1] : [])).join(","),
      half = pen.measureText(text).width / 2 + 3,
      [x, y] = run.centre(cell).map((middle) => Math.max((middle - 0.42) / scale, half));
    pen.beginPath();
    pen.roundRect(x - half, y - 6, 2 * half, 12, 6);
    Object.assign(pen, { fillStyle: colour("ink") }).fill();
    Object.assign(pen, { fillStyle: colour("card") }).fillText(text, x, y + 0.5);
  }
}
