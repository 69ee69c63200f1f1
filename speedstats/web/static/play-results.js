// What is shown after a game: its figures, any new best, and the sitting so far.

import { byId, element, showSummary } from "./dom.js";

export const seconds = (time) => (time == null ? "-" : time.toFixed(3).replace(/0$/, ""));

export function showResult({ headline, lines, figures }) {
  Object.assign(byId("headline"), { textContent: headline, className: figures.result });
  showSummary(byId("summary"), lines.filter(([label, , details]) => label !== "Time" || details));
  byId("result").hidden = false;
  byId("help").hidden = byId("best").hidden = true;
  byId("stored").textContent = "Storing...";
}

export function showStored({ id, error }) {
  byId("stored").textContent = error ? `Not in the library yet: ${error}` : id ? `Stored as ${id}` : "Left out, as you removed this game";
}

export function showBest({ time_s, previous_s }) {
  const before = previous_s ? `, ${seconds(previous_s - time_s)} s faster than before` : "";
  Object.assign(byId("best"), { hidden: false, textContent: `New best: ${seconds(time_s)} s${before}` });
}

export function showSitting({ games, wins, best_s, ao5_s, times_s }) {
  const figures = { Games: games, "Win rate": `${Math.round((100 * wins) / games)}%`, Best: seconds(best_s), Ao5: ao5_s?.toFixed(2) ?? "-" };
  byId("tally").replaceChildren(...Object.entries(figures).map(([label, value]) =>
    element("div", {}, element("dt", {}, label), element("dd", {}, `${value}`))));
  byId("sitting").hidden = false;
  byId("trend").hidden = times_s.length < 2;
  const least = Math.min(...times_s), range = Math.max(...times_s) - least || 1;
  const points = times_s.map((time, index) => `${(100 * index) / Math.max(times_s.length - 1, 1)},${28 - (26 * (time - least)) / range}`);
  byId("sparkline").setAttribute("points", points.join(" "));
}
