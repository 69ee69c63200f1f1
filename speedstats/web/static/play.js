// The play page: sends the mouse to the engine, and draws what comes back.

import { BoardView, FLAG } from "./board.js";
import { connect } from "./connection.js";
import { byId, onPixelRatioChange, pageData } from "./dom.js";
import { Mouse } from "./mouse.js";
import { seconds, showBest, showResult, showSitting, showStored } from "./play-results.js";
import { Settings } from "./play-settings.js";

const LEAST_FITTED_CELL = 10;

const data = pageData();
const board = new BoardView(byId("board"));
let game = 0, minesLeft = 0, startMs = null, replay = null, dealing = 0, ticking;

const mouse = new Mouse(byId("field"), board, data, (events) => send({ op: "mouse", game, events }));
const settings = new Settings(data, { onChange: () => newGame(), onCellSize: fit, onProblem: showProblem });
const send = connect({
  open: () => newGame(),
  closed() {
    stop("gone");
  },
  refused({ message }) {
    dealing--;
    showProblem(message);
    setState("refused");
  },
  undealt({ message }) {
    if (dealing) return;
    showProblem(message);
    stop("refused");
  },
  game({ game: number, size: [width, height, mines], note }) {
    [game, minesLeft] = [number, mines];
    if (--dealing) return;
    board.reset(width, height, cellSize(width));
    byId("note").textContent = note;
    byId("mines-left").textContent = mines;
    byId("clock").textContent = "0.0";
    byId("problem").hidden = true;
    mouse.leftChord = settings.values.left_chord;
    mouse.listen(true);
    setState("ready");
  },
  cells({ cells, start_ms }) {
    for (const [cell, look] of cells) {
      minesLeft += (board.cells[cell] === FLAG) - (look === FLAG);
      board.set(cell, look);
    }
    byId("mines-left").textContent = minesLeft;
    mouse.answered();
    if (start_ms !== null && startMs === null && mouse.live) {
      startMs = start_ms;
      mouse.moving = true;
      setState("playing");
      tick();
    }
  },
  end(message) {
    stop(message.figures.result);
    replay = message.replay;
    byId("clock").textContent = seconds(message.figures.time_s);
    showResult(message);
  },
  sitting: showSitting,
  stored(message) {
    if (message.replay === replay) showStored(message);
    if (message.best) showBest(message.best);
    if (message.error) showProblem(message.error);
  },
});

function newGame(changes = {}) {
  stop("dealing");
  dealing++;
  send({ op: "new", ...settings.request(), ...changes });
}

function stop(state) {
  mouse.listen(false);
  startMs = null;
  setState(state);
}

function setState(state) {
  if (document.body.dataset.state !== "gone") document.body.dataset.state = state;
}

/** Tenths only: a page that draws every frame makes a click's frame queue behind the clock's. */
function tick() {
  clearTimeout(ticking);
  if (startMs === null) return;
  const ms = Math.max(performance.now() - startMs, 0);
  byId("clock").textContent = (Math.floor(ms / 100) / 10).toFixed(1);
  ticking = setTimeout(tick, 101 - (ms % 100));
}

function cellSize(width) {
  const room = byId("stage").clientWidth - 30;
  return Math.min(settings.values.cell, Math.max(room / width, LEAST_FITTED_CELL));
}

function fit() {
  if (board.cells) board.resize(cellSize(board.width));
}

function showProblem(text) {
  Object.assign(byId("problem"), { textContent: text, hidden: false });
}

function watch() {
  if (replay === null || startMs !== null || byId("watching").open) return;
  byId("viewer").src = `/replay/${replay}${location.search}`;
  byId("watching").showModal();
}

const again = () => (replay !== null || startMs !== null) && newGame({ board: "again" });

byId("new").onclick = () => newGame();
byId("again").onclick = again;
byId("watch").onclick = watch;
byId("close").onclick = () => byId("watching").close();
byId("viewer").onload = () => byId("watching").open && byId("viewer").contentWindow.focus();
byId("watching").onclose = () => {
  byId("viewer").src = "about:blank";
  document.activeElement?.blur();
};
window.addEventListener("message", ({ data, source }) => {
  if (data === "close-viewer" && source === byId("viewer").contentWindow) byId("watching").close();
});
window.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input[type=text], input[type=number]") && event.key !== "F2";
  const action = { F2: newGame, " ": newGame, r: watch, R: watch, a: again, A: again }[event.key];
  if (!action || typing || event.ctrlKey || event.metaKey || event.altKey || byId("watching").open) return;
  event.preventDefault();
  document.activeElement?.blur(); // or Space would also press the button that was clicked last
  if (!event.repeat) action();
});
window.addEventListener("resize", fit);
onPixelRatioChange(fit);

// For scripts that drive the page.
window.play = { board };
