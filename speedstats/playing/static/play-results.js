// What is shown after a game: its figures, any new best, and the sitting so far.

import { byId, element, found, setText, showSummary } from "./dom.js";
import { askForHindsight, failureText } from "./hindsight.js";
import { _, ngettext } from "./language.js";
import { number, percent, seconds } from "./numbers.js";

/** @param {Server.End} end */
export function showResult({ headline, lines, figures, timed }) {
  Object.assign(byId("headline"), { textContent: headline, className: figures.result });
  showSummary(byId("summary"), lines);
  byId("result").hidden = false;
  byId("hindsight").hidden = timed;
  byId("help").hidden = byId("best").hidden = byId("game-page").hidden = true;
  setText("stored", _("Saving..."));
}

/**
 * Add the least clicks to the result, unless another result is shown by then.
 * @type {(replay: number, isShown: () => boolean) => Promise<Server.Hindsight | null>}
 */
export async function showHindsight(replay, isShown) {
  showSummary(byId("hindsight-lines"), []);
  setText("hindsight-note", _("We are looking for the least clicks. You can play meanwhile."));
  const hindsight = await askForHindsight(`/replay/${replay}/clicks`, isShown);
  if (!isShown()) return null;
  showSummary(byId("hindsight-lines"), hindsight?.lines ?? []);
  setText("hindsight-note", hindsight?.note ?? failureText());
  if (hindsight?.lost.length)
    byId("hindsight-note").append(element("br", {}), _("The replay shows what was better than each lost click."));
  return hindsight;
}

/** @param {Server.Stored} stored */
export function showStored({ id, error }) {
  const link = byId("game-page");
  link.hidden = !id;
  // From the simulated career it is a form, which leaves that first.
  if (link instanceof HTMLFormElement) link.next.value = `/games/${id}`;
  else link.setAttribute("href", `/games/${id}`);
  if (error) setText("stored", _("This game is not in your library yet. {reason}", { reason: error }));
  else
    setText("stored", id ? _("Saved as {id}", { id }) : _("This game was not saved, because you removed it before."));
}

/** @param {Server.Best} best */
export function showBest({ time_s, previous_s }) {
  const time = seconds(time_s);
  byId("best").hidden = false;
  setText(
    "best",
    previous_s
      ? _("New best time: {time} s. That is {gain} s faster than before.", { time, gain: seconds(previous_s - time_s) })
      : _("New best time: {time} s.", { time }),
  );
}

/** @param {Server.SoFar} sitting */
export function showSitting({ boards, games, win_rate, best_s, ao5_s, times_s, timed, best_ioe }) {
  const figures = [
    [_("Games"), number(games, 0)],
    [_("Win rate"), percent(win_rate)],
    ...(timed
      ? [
          [_("Best time"), seconds(best_s)],
          [_("Ao5"), number(ao5_s)],
        ]
      : [[_("Best efficiency"), percent(best_ioe)]]),
  ];
  byId("tally").replaceChildren(
    ...figures.map(([label, value]) => element("div", {}, element("dt", {}, label), element("dd", {}, value))),
  );
  setText("sitting-boards", boards);
  byId("sitting").hidden = false;
  byId("trend").hidden = !timed || times_s.length < 2;
  setText("trend-label", ngettext("The time of your last {n} win", "The times of your last {n} wins", times_s.length));
  const least = Math.min(...times_s),
    range = Math.max(...times_s) - least || 1;
  const points = times_s.map(
    (time, index) => `${(100 * index) / Math.max(times_s.length - 1, 1)},${28 - (26 * (time - least)) / range}`,
  );
  found("sparkline", SVGElement).setAttribute("points", points.join(" "));
}
