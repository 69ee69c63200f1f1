// The figures so far, beside the board.

import { byId, found, setText } from "./dom.js";
import { _ } from "./language.js";
import { clock, number, percent } from "./numbers.js";
import { countUpTo, LEFT, MIDDLE, RIGHT } from "./recording.js";

/** @import { Pace, Recording } from "./recording.js" */

/** Three where the recording has them. @param {Pace} run */
const decimals = (run) => (run.end_ms % 10 ? 3 : 2);

/** @type {(run: Recording, moment: Moment) => void} */
export function showCounters(run, { ms, clicks, mouse }) {
  const solved = run.total("bbbv_solved", clicks),
    seconds = Math.round(Math.max(ms, 0)) / 1000;
  setText("time", clock(seconds, decimals(run)));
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
  setText(
    "mines",
    run.result === "won" && clicks === run.clickCount ? 0 : run.mines.length - run.total("flags", clicks),
  );
  for (const [id, button] of Object.entries({ left: LEFT, right: RIGHT, middle: MIDDLE })) {
    found(id, SVGElement).classList.toggle("down", Boolean(mouse.held & button));
  }
}

/** @type {(run: Pace, ghost: Pace, gaps: Server.Gaps, moment: Moment) => void} */
export function showGhost(run, ghost, gaps, { ms }) {
  const [side, text] = gap(behindAt(gaps, ms), Math.max(decimals(run), decimals(ghost)));
  byId("gap").className = side;
  setText("gap", text);
  setText("ghost-solved", progress(ghost, ms));
}

/** Null once the ghost has stopped short of the run. @type {(gaps: Server.Gaps, ms: number) => number | null} */
function behindAt({ t_ms, behind_ms, drift }, ms) {
  const at = countUpTo(t_ms, ms) - 1,
    behind = behind_ms[at];
  if (at < 0) return 0;
  return behind === null ? null : behind + drift[at] * (ms - t_ms[at]);
}

/** A class for the style sheet, and the words. @type {(behindMs: number | null, places: number) => string[]} */
function gap(behindMs, places) {
  if (behindMs === null) return ["ahead", _("Got further")];
  const time = clock(Math.abs(behindMs) / 1000, places);
  if (!Number(time)) return ["level", _("No gap")];
  return behindMs < 0 ? ["ahead", _("{time} s ahead", { time })] : ["behind", _("{time} s behind", { time })];
}

/** @type {(ghost: Pace, ms: number) => string} */
function progress(ghost, ms) {
  const solved = ghost.total("bbbv_solved", ghost.clicksAt(ms));
  const values = { solved, bbbv: ghost.bbbv, time: clock(ghost.end_ms / 1000, decimals(ghost)) };
  if (ms < ghost.end_ms) return _("It has solved {solved} of {bbbv} 3BV so far.", values);
  if (ghost.result === "won") return _("It finished at {time} s.", values);
  return _("It stopped at {time} s, with {solved} of {bbbv} 3BV solved.", values);
}
