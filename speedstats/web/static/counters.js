// The figures so far, beside the board.

import { byId, found, setText } from "./dom.js";
import { _ } from "./language.js";
import { clock, number, percent } from "./numbers.js";
import { LEFT, MIDDLE, RIGHT } from "./recording.js";

/** @import { Pace, Recording } from "./recording.js" */

/** @type {(run: Recording, moment: Moment) => void} */
export function showCounters(run, { ms, clicks, mouse }) {
  const solved = run.total("bbbv_solved", clicks),
    seconds = Math.round(Math.max(ms, 0)) / 1000;
  setText("time", clock(seconds, run.end_ms % 10 ? 3 : 2));
  setText("bbbv", `${solved}/${run.bbbv}`);
  setText("pace", number(solved / seconds));
  setText("efficiency", percent(solved / clicks));
  setText(
    "estimate",
    seconds && solved ? _("{time} s", { time: clock((seconds * run.bbbv) / solved, 2) }) : number(null),
  );
  setText("clicks", clicks);
  setText("click-pace", number(clicks / seconds));
  setText("one-five", run.clicks.one_five_clicks ? run.total("one_five_clicks", clicks) : number(null));
  setText("wasted", clicks - run.total("clicks_effective", clicks));
  setText("mines", run.mines.length - run.total("flags", clicks));
  for (const [id, button] of Object.entries({ left: LEFT, right: RIGHT, middle: MIDDLE })) {
    found(id, SVGElement).classList.toggle("down", Boolean(mouse.held & button));
  }
}

/** @type {(ghost: Pace, behindMs: (number | null)[], moment: Moment) => void} */
export function showGhost(ghost, behindMs, { ms, clicks }) {
  const [side, text] = gap(clicks ? behindMs[clicks - 1] : 0);
  byId("gap").className = side;
  setText("gap", text);
  const solved = ghost.total("bbbv_solved", ghost.clicksAt(ms));
  setText("ghost-solved", _("It has solved {solved} of {bbbv} 3BV so far.", { solved, bbbv: ghost.bbbv }));
}

/** A class for the style sheet, and the words. @param {number | null} behindMs */
function gap(behindMs) {
  if (behindMs === null) return ["ahead", _("You got further")];
  const time = number(Math.abs(behindMs) / 1000);
  if (behindMs < 0) return ["ahead", _("You are {time} s ahead", { time })];
  return behindMs ? ["behind", _("You are {time} s behind", { time })] : ["level", _("No gap")];
}
