// The figures so far, beside the board.

import { byId } from "./dom.js";
import { LEFT, MIDDLE, RIGHT } from "./recording.js";

export function setText(id, text) {
  const node = byId(id);
  if (node.textContent !== String(text)) node.textContent = text;
}

export function showCounters(run, { ms, clicks, mouse }) {
  const solved = run.total("bbbv_solved", clicks), seconds = Math.round(Math.max(ms, 0)) / 1000;
  setText("time", seconds.toFixed(run.end_ms % 10 ? 3 : 2));
  setText("bbbv", `${solved}/${run.bbbv}`);
  setText("pace", seconds ? (solved / seconds).toFixed(2) : "-");
  setText("efficiency", clicks ? `${Math.round(100 * solved / clicks)}%` : "-");
  setText("estimate", seconds && solved ? `${(seconds * run.bbbv / solved).toFixed(2)} s` : "-");
  setText("clicks", clicks);
  setText("click-pace", seconds ? (clicks / seconds).toFixed(2) : "-");
  setText("one-five", run.clicks.one_five_clicks ? run.total("one_five_clicks", clicks) : "-");
  setText("wasted", clicks - run.total("clicks_effective", clicks));
  setText("mines", run.mines.length - run.total("flags", clicks));
  for (const [id, button] of [["left", LEFT], ["right", RIGHT], ["middle", MIDDLE]]) {
    byId(id).classList.toggle("down", Boolean(mouse.held & button));
  }
}

export function showGhost(ghost, { ms, clicks }) {
  const behind = clicks ? ghost.behind_ms[clicks - 1] : 0;
  const side = behind === null || behind < 0 ? "ahead" : behind > 0 ? "behind" : "level";
  byId("gap").className = side;
  setText("gap", behind === null ? "Run got further" : behind ? `Run ${(Math.abs(behind) / 1000).toFixed(2)} s ${side}` : "Level");
  setText("ghost-solved", `${ghost.total("bbbv_solved", ghost.clicksAt(ms))} of ${ghost.bbbv} 3BV solved by now`);
}
