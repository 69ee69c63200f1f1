// The play page: sends the mouse to the engine, and draws what comes back.

import { BoardView } from "./board.js";
import { connect } from "./connection.js";
import { blur, byId, found, isIn, jsonIn, onPixelRatioChange, setText } from "./dom.js";
import { guardAgainstGestures } from "./gestures.js";
import { _ } from "./language.js";
import { showMarks } from "./marks.js";
import { Mouse } from "./mouse.js";
import { clock, seconds } from "./numbers.js";
import { showBest, showHindsight, showResult, showSitting, showStored } from "./play-results.js";
import { Settings } from "./play-settings.js";
import { showWaiting } from "./play-waiting.js";

const LEAST_FITTED_CELL = 10;

/** @type {Server.PlayData} */
const data = jsonIn("data");
const viewer = found("viewer", HTMLIFrameElement),
  watching = found("watching", HTMLDialogElement);
const board = new BoardView(found("board", HTMLCanvasElement));
let game = 0,
  mines = 0,
  dealing = 0,
  ticking = 0;
/** @type {number | null} */
let startMs = null;
/** @type {number | null} */
let replay = null;
/** Whether the board being dealt has the size chosen, and not a size of its own. */
let ofChosenSize = false;
/** If not, the clock counts clicks. */
let timed = true;

const mouse = new Mouse(byId("field"), board, data, (events) => {
  send({ op: "mouse", game, events });
  if (startMs === null) showWaiting(true); // some boards are dealt at the first click
});
const isPlaying = () => startMs !== null;
const settings = new Settings(data, { isPlaying, onChange: () => newGame(), onCellSize: fit, onProblem: showProblem });
guardAgainstGestures(byId("field"), isPlaying);
const send = connect(
  {
    open: () => newGame(),
    closed: () => stop("gone"),
    refused({ message }) {
      if (--dealing) return;
      refuse(message);
    },
    undealt({ message }) {
      if (!dealing) refuse(message);
    },
    game({ game: number, size, note, timed: isTimed }) {
      const [width, height] = size;
      [game, mines] = [number, size[2]];
      if (--dealing) return;
      timed = isTimed;
      resetClock();
      settings.dealt(size, ofChosenSize);
      if (width !== board.width || height !== board.height) clearBoard(width, height); // a click on another shape means nothing
      byId("note").textContent = note;
      byId("counted").hidden = true;
      setText("mines-left", mines);
      byId("problem").hidden = true;
      mouse.leftChord = settings.values.left_chord;
      setState("ready");
      showWaiting(false);
      mouse.sendKept();
    },
    cells({ cells, start_ms, clicks }) {
      if (dealing) return; // they are the last game's
      for (const [cell, look] of cells) board.set(cell, look);
      setText("mines-left", mines - board.flags);
      if (!timed) setText("clock", clicks);
      mouse.answered();
      if (start_ms !== null || !mouse.waiting) showWaiting(false);
      if (start_ms !== null && startMs === null && mouse.live) {
        startMs = start_ms;
        mouse.moving = true;
        setState("playing");
        tick();
      }
    },
    counted({ label, count, marks }) {
      if (dealing) return;
      byId("counted").hidden = false;
      setText("count-label", label);
      setText("count", count);
      showMarks(marks);
    },
    end(message) {
      replay = message.replay;
      showResult(message);
      if (!message.timed) showLostClicks(message.replay, dealing ? null : game);
      if (dealing) return;
      stop(message.figures.result);
      setText("clock", timed ? seconds(message.figures.time_s) : message.figures.clicks);
    },
    sitting: showSitting,
    stored(message) {
      if (message.replay === replay) showStored(message);
      if (message.best) showBest(message.best);
      if (message.error) showProblem(message.error);
    },
  },
  _("speedstats has stopped. Your finished games are saved. Start it again to play more."),
);

/** @param {Partial<Server.NewGame>} changes */
function newGame(changes = {}) {
  if (document.body.dataset.state === "gone") return;
  const request = { ...settings.request(), ...changes };
  stop("dealing");
  dealing++;
  ofChosenSize = request.board === "dealt";
  send({ op: "new", ...request });
  const isLevel = ofChosenSize && data.levels.some(([, size]) => `${size}` === `${request.size}`);
  const [width, height] = isLevel ? request.size : [board.width, board.height];
  clearBoard(width, height);
  if (isLevel) setText("mines-left", request.size[2]);
  showWaiting(true);
}

/** A closed board, which takes clicks even before its mines are laid. @type {(width: number, height: number) => void} */
function clearBoard(width, height) {
  if (width) board.reset(width, height, cellSize(width));
  resetClock();
  showMarks([]);
  mouse.keep();
}

function resetClock() {
  setText("clock-label", timed ? _("Time") : _("Clicks"));
  setText("clock", timed ? "0.0" : "0");
}

/** They are marked on the board, if it still shows their game. @type {(number: number, onBoard: number | null) => Promise<void>} */
async function showLostClicks(number, onBoard) {
  const hindsight = await showHindsight(number, () => replay === number);
  if (!hindsight || dealing || game !== onBoard) return;
  const cells = hindsight.lost.flatMap(({ rings = [] }) => rings.map(({ cell }) => cell));
  const [label, count] = hindsight.lines[1];
  setText("count-label", label);
  setText("count", count);
  showMarks(
    cells.map((cell) => ({ look: "slip", box: [cell % board.width, Math.floor(cell / board.width), 1, 1], text: "" })),
  );
}

/** @param {string} reason */
function refuse(reason) {
  stop("refused");
  showProblem(reason);
  settings.refused();
}

/** @param {string} state */
function stop(state) {
  mouse.listen(false);
  startMs = null;
  showWaiting(false);
  setState(state);
}

/** @param {string} state */
function setState(state) {
  if (document.body.dataset.state !== "gone") document.body.dataset.state = state;
}

/** Tenths only: a page that draws every frame makes a click's frame queue behind the clock's. */
function tick() {
  clearTimeout(ticking);
  if (startMs === null || !timed) return;
  const ms = Math.max(performance.now() - startMs, 0);
  byId("clock").textContent = clock(Math.floor(ms / 100) / 10, 1);
  ticking = setTimeout(tick, 101 - (ms % 100));
}

/** @param {number} width */
function cellSize(width) {
  const room = byId("playing").clientWidth - 30;
  return Math.min(settings.values.cell, Math.max(room / width, LEAST_FITTED_CELL));
}

function fit() {
  if (board.width) board.resize(cellSize(board.width));
}

/** @param {string} text */
function showProblem(text) {
  Object.assign(byId("problem"), { textContent: text, hidden: false });
}

/** Setting `src` would add to the browser's history. @param {string} address */
const showInViewer = (address) => viewer.contentWindow?.location.replace(address);

function watch() {
  if (replay === null || isPlaying() || watching.open) return;
  showInViewer(`/replay/${replay}`);
  watching.showModal();
}

/** At once: the dialog's own `close` comes later, and until then keys would go to the hidden viewer. */
function stopWatching() {
  watching.close();
  showInViewer("about:blank");
  window.focus();
  blur();
}

const again = () => (replay !== null || isPlaying()) && newGame({ board: "again" });

byId("new").onclick = () => newGame();
byId("again").onclick = again;
byId("watch").onclick = watch;
byId("close").onclick = stopWatching;
viewer.onload = () => watching.open && viewer.contentWindow?.focus();
watching.oncancel = stopWatching;
window.addEventListener("message", ({ data, source }) => {
  if (data === "close-viewer" && source === viewer.contentWindow) stopWatching();
});
window.addEventListener("keydown", (event) => {
  const typing = isIn(event, "input[type=text], input[type=number]") && event.key !== "F2";
  const onControl = event.key === " " && isIn(event, "button, [type=checkbox], [type=file]");
  const action = { F2: newGame, " ": newGame, r: watch, R: watch, a: again, A: again }[event.key];
  if (!action || typing || onControl || event.ctrlKey || event.metaKey || event.altKey || watching.open) return;
  event.preventDefault();
  blur();
  if (!event.repeat) action();
});
// A button used with the mouse lets go of the focus, so that Space still starts a new game.
window.addEventListener("click", (event) => event.detail && isIn(event, "button") && !watching.open && blur());
window.addEventListener("resize", fit);
onPixelRatioChange(fit);

// For scripts that drive the page.
Object.assign(window, { play: { board } });
