// Copying the position, as text or as a picture. Where the browser refuses, it is shown, to be copied by hand.

import { BoardView } from "./board.js";
import { byId, element, penOf, setText } from "./dom.js";
import { _ } from "./language.js";
import { drawOverlay } from "./overlay.js";
import { colour } from "./palette.js";

/** @import { Recording } from "./recording.js" */

const CELL = 28,
  LONGEST_SIDE = 4000,
  FOOT = 28;
/** A picture has its own board, so that it is as easy to read from a phone as from a large screen. */
const sheet = new BoardView(element("canvas", {}));

/** @type {(form: Server.PositionForm, run: Recording, clicks: number) => Promise<void>} */
export async function copyText({ head, letters }, run, clicks) {
  // The end of a loss shows the mines, which leaves nothing to solve.
  const fatal = run.result === "lost" && clicks === run.clickCount;
  const cells = run.cellsAfter(fatal ? clicks - 1 : clicks);
  const text = head + cells.map((look, cell) => letters[look] + ((cell + 1) % run.width ? "" : "\n")).join("");
  if (await written("text/plain", text)) {
    return tell(fatal ? _("Copied as text, as it was before the last click.") : _("Copied as text."));
  }
  const field = element("textarea", { value: text, readOnly: true, rows: 5, wrap: "off", ariaLabel: _("Text") });
  tell(_("The browser does not let us copy. Copy this text with Ctrl+C."), field);
  field.focus();
  field.select();
}

/** @type {(run: Recording, layers: Layer[], moment: Moment, foot: string) => Promise<void>} */
export async function copyPicture(run, layers, moment, foot) {
  const src = picture(run, layers, moment, foot).toDataURL(); // toBlob can wait seconds for an idle moment
  const bytes = Uint8Array.from(atob(src.split(",")[1]), (letter) => letter.charCodeAt(0));
  if (await written("image/png", bytes)) return tell(_("Copied as a picture."));
  const image = element("img", { src, alt: _("The board") });
  tell(_("The browser does not let us copy. Right-click this picture to copy it."), image);
}

/** What was said of one position is not true of the next. */
export function forgetCopy() {
  if (byId("copied").hasChildNodes()) tell("");
}

/** @type {(words: string, ...byHand: HTMLElement[]) => void} */
function tell(words, ...byHand) {
  setText("copied", words);
  byId("by-hand").replaceChildren(...byHand);
  if (words) byId("copy").scrollIntoView({ block: "nearest" });
}

/** @type {(type: string, content: BlobPart) => Promise<boolean>} */
async function written(type, content) {
  forgetCopy();
  window.focus(); // only the page that has the focus may copy, and the key may have come from the one around it
  try {
    await navigator.clipboard.write([new ClipboardItem({ [type]: new Blob([content], { type }) })]);
    return true;
  } catch {
    return false;
  }
}

/** @type {(run: Recording, layers: Layer[], moment: Moment, foot: string) => HTMLCanvasElement} */
function picture(run, layers, moment, foot) {
  const side = Math.min(CELL, LONGEST_SIDE / Math.max(run.width, run.height)),
    overlay = element("canvas", {});
  sheet.reset(run.width, run.height, side / devicePixelRatio);
  for (const [cell, look] of moment.cells.entries()) sheet.set(cell, look);
  drawOverlay(overlay, sheet, layers, { ...moment, pixel: 1 / sheet.side });
  const { width, height } = sheet.canvas,
    canvas = element("canvas", { width, height: height + FOOT }),
    pen = penOf(canvas);
  Object.assign(pen, { fillStyle: colour("card") }).fillRect(0, height, width, FOOT);
  for (const part of [sheet.canvas, overlay]) pen.drawImage(part, 0, 0);
  Object.assign(pen, { fillStyle: colour("ink"), font: "15px system-ui, sans-serif", textBaseline: "middle" });
  pen.fillText(foot, 6, height + FOOT / 2 + 1, width - 12);
  return canvas;
}
