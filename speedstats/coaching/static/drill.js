// The drill page: shows a position, sends the mouse to the engine, and shows its judgement.

import { BoardView } from "./board.js";
import { connect } from "./connection.js";
import { blur, byId, found, isIn, jsonIn, onPixelRatioChange, setText, showSummary } from "./dom.js";
import { guardAgainstGestures } from "./gestures.js";
import { _ } from "./language.js";
import { showMarks } from "./marks.js";
import { Mouse } from "./mouse.js";
import { remembered } from "./play-settings.js";

const LEAST_FITTED_CELL = 16,
  SMALL_BOARD = 100,
  AROUND_BOARD = { x: 62, y: 200 };

/** @type {Server.DrillData} */
const data = jsonIn("data");
const { cell = 24, left_chord = false } = remembered();
const board = new BoardView(found("board", HTMLCanvasElement));
const trainer = !data.positions;
let game = 0,
  mines = 0,
  shownMs = 0;

// An event that was waiting while the position was drawn has an earlier stamp.
const mouse = new Mouse(byId("field"), board, data, (events) =>
  send({ op: "mouse", game, events: events.map(([t, ...rest]) => [Math.max(t, shownMs), ...rest]) }),
);
const send = connect(
  {
    open: introduce,
    closed: () => setState("gone"),
    round(message) {
      ({ game, mines } = message);
      if (state() !== "dealing") return;
      byId("stage").hidden = false;
      board.reset(message.view[0].length, message.view.length, cell);
      fit();
      showView(message.view);
      showMarks(message.marks);
      byId("round").textContent = `${message.round}/${message.of}`;
      if (message.round === 1) byId("score").hidden = true;
      say(_("Your move"), message.task);
      setState("ready");
      byId("marks").firstElementChild?.scrollIntoView({ block: "nearest", inline: "center" });
      mouse.leftChord = left_chord && !trainer;
      shownMs = Math.round(performance.now());
      mouse.send([[shownMs, data.types.MOVE, -1, -1]]);
    },
    view({ view, marks, remark }) {
      if (state() !== "ready") return;
      showView(view);
      showMarks(marks);
      setText("remark", remark);
      mouse.answered();
    },
    answer({ answer, tally, last, due, problem }) {
      if (state() !== "ready") return;
      showMarks(answer.marks);
      const again = data.once ? undefined : _("Start again");
      say(answer.headline, answer.sentence, last ? again : _("Next"), answer);
      byId("score").hidden = false;
      byId("score-title").textContent = last ? _("You have finished") : _("So far");
      showSummary(byId("totals"), tally);
      setText("due", due);
      byId("to-due").hidden = !(last && due);
      Object.assign(byId("unsaved"), { textContent: problem, hidden: !problem });
      setState(last ? "done" : "answered");
    },
  },
  _("speedstats has stopped. Start it again to practise more."),
);

const state = () => document.body.dataset.state ?? "";

/** @param {"intro" | "dealing" | "ready" | "answered" | "done" | "gone"} next */
function setState(next) {
  if (state() !== "gone") document.body.dataset.state = next;
  mouse.listen(state() === "ready");
}

function introduce() {
  say(...data.introduction, _("Start"));
  setState("intro");
}

/** @type {(headline: string, sentence: string, button?: string, answer?: Server.Answer) => void} */
function say(headline, sentence, button, answer) {
  Object.assign(byId("headline"), { textContent: headline, className: answer ? (answer.right ? "won" : "lost") : "" });
  byId("sentence").textContent = sentence;
  setText("remark", "");
  showSummary(byId("summary"), answer?.lines ?? []);
  Object.assign(byId("its-game"), { href: answer?.address ?? "", hidden: !answer?.address });
  byId("next").hidden = !button;
  byId("next-label").textContent = button ?? "";
  byId("legend").hidden = trainer || !answer;
}

/** @param {string[]} view */
function showView(view) {
  for (const [index, look] of [...view.join("")].entries()) board.set(index, look);
  setText("mines-left", mines - board.flags);
}

function fit() {
  if (!board.width) return;
  const room = Math.min(
    (document.body.clientWidth - AROUND_BOARD.x) / board.width,
    (innerHeight - AROUND_BOARD.y) / board.height,
  );
  // The trainer keeps the player's own cell size, as the length of the slide is what is practised.
  const wanted = !trainer && board.cells.length < SMALL_BOARD ? Math.max(cell, 32) : cell;
  board.resize(Math.min(wanted, Math.max(room, LEAST_FITTED_CELL)));
}

function next() {
  if (!["intro", "answered", "done"].includes(state())) return;
  if (state() === "done" && data.once) {
    if (!byId("to-due").hidden) byId("to-due").click();
    return;
  }
  setState("dealing");
  byId("to-due").hidden = true;
  document.getElementById("notice")?.remove();
  send({ op: "next", trainer, left_chord });
}

// A 1.5 click is answered at its chord, before the right button goes up.
guardAgainstGestures(byId("field"), () => state() === "ready" || (trainer && state() === "answered"));
byId("next").onclick = next;
window.addEventListener("keydown", (event) => {
  if (![" ", "F2"].includes(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === " " && isIn(event, "button:not(#next), input, select")) return;
  event.preventDefault();
  blur();
  if (!event.repeat) next();
});
window.addEventListener("resize", fit);
onPixelRatioChange(fit);

// For scripts that drive the page.
Object.assign(window, { play: { board } });
