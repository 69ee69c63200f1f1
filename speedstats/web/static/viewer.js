// The replay viewer: joins the board, the timeline and the controls to one position in time.

import { BoardView } from "./board.js";
import { chancesLayer } from "./chances.js";
import { setText, showCounters, showGhost } from "./counters.js";
import { byId, element, onPixelRatioChange, pageData } from "./dom.js";
import { drawOverlay, ghostLayer, marksLayer, minesLayer, pointerLayer, trailLayer } from "./overlay.js";
import { BLOCK, Recording } from "./recording.js";
import { bindKeys } from "./shortcuts.js";
import { Timeline } from "./timeline.js";
import { TimingView } from "./timing.js";
import { SPEEDS, Transport } from "./transport.js";

const LARGEST_CELL = 48, SMALLEST_CELL = 4, LEAST_BOARD_HEIGHT = 260;

const data = pageData();
const run = new Recording(data.run), ghost = data.ghost && new Recording(data.ghost);
const transport = new Transport(run, show);
const board = new BoardView(byId("board"));
const timeline = new Timeline(transport, data.kinds, ghost);
const timing = data.timings.length ? new TimingView(transport, data.timings) : null;
const chances = chancesLayer(run, data.chances);
const layers = [
  chances,
  minesLayer(run),
  ...(ghost?.same_board ? [ghostLayer(ghost)] : []),
  marksLayer(run, data.kinds),
  trailLayer(run),
  pointerLayer(),
];
const switched = layers.filter(({ label }) => label);
const framed = window.parent !== window;
let clicksShown;

function show() {
  const { ms, clicks, playing, speed } = transport;
  if (clicks !== clicksShown) run.cellsAfter(clicks).forEach((look, cell) => board.set(cell, look));
  clicksShown = clicks;
  const mouse = run.mouseAt(ms), moment = { ms, clicks, mouse, cells: board.cells };
  board.press(mouse.pressed ? board.under(mouse.x, mouse.y, mouse.pressed === BLOCK) : []);
  drawOverlay(byId("overlay"), board, layers, moment);
  byId("no-chances").hidden = !chances.on || chances.isKnown(clicks);
  showCounters(run, moment);
  if (ghost) showGhost(ghost, moment);
  timeline.show(ms);
  timing?.show(ms);
  setText("caption", timeline.caption(ms, clicks));
  Object.assign(byId("scrub"), { value: ms, ariaValueText: `${byId("time").textContent} seconds` });
  Object.assign(byId("play"), { className: playing ? "main playing" : "main", ariaLabel: playing ? "Pause" : "Play" });
  if (Number(byId("speed").value) !== speed) byId("speed").value = speed;
}

/** The largest board that leaves the timeline in sight. */
function fit() {
  const stage = byId("stage");
  const around = byId("screen").getBoundingClientRect().bottom + scrollY - stage.offsetHeight + 14;
  const height = Math.max(innerHeight - around, LEAST_BOARD_HEIGHT);
  board.resize(Math.max(SMALLEST_CELL, Math.min((stage.clientWidth - 2) / run.width, height / run.height, LARGEST_CELL)));
  timeline.draw();
  show();
}

function stopAt(ms) {
  transport.pause();
  transport.seek(ms);
}

/** Go to the time in an address that ends like #t=12.3, and say whether it has one. */
function followAddress() {
  const seconds = parseFloat(new URLSearchParams(location.hash.slice(1)).get("t"));
  if (!Number.isNaN(seconds)) stopAt(Math.round(seconds * 1000));
  return !Number.isNaN(seconds);
}

function addControls() {
  byId("play").onclick = byId("layers").onclick = () => transport.toggle();
  byId("back").onclick = () => transport.step(-1);
  byId("forward").onclick = () => transport.step(1);
  byId("speed").append(...SPEEDS.map((value) => element("option", { value }, `${value}×`)));
  byId("speed").onchange = ({ target }) => { transport.setSpeed(Number(target.value)); target.blur(); };
  Object.assign(byId("scrub"), { min: run.start_ms, max: run.end_ms, oninput: ({ target }) => stopAt(target.valueAsNumber) });
  for (const layer of switched) {
    const onchange = ({ target }) => { layer.on = target.checked; show(); };
    const box = element("input", { type: "checkbox", id: `switch-${layer.key}`, checked: layer.on, onchange });
    byId("switches").append(element("label", {}, box, layer.label));
  }
}

function addKeys() {
  const step = (by) => (shift) => (shift ? transport.seek(transport.ms + by * 1000) : transport.step(by));
  const faster = (by) => () => transport.setSpeed(SPEEDS[SPEEDS.indexOf(transport.speed) + by] ?? transport.speed);
  const jumps = data.kinds.slice(0, 9).map((kind, index) => [index + 1, (shift) => timeline.jump(kind, shift ? -1 : 1)]);
  bindKeys([
    ["play", { " ": () => transport.toggle() }],
    ["step a click (Shift: 1 s)", { ArrowLeft: step(-1), ArrowRight: step(1) }],
    ["speed", { ArrowUp: faster(1), ArrowDown: faster(-1) }],
    ["start, end", { Home: () => stopAt(-Infinity), End: () => stopAt(Infinity) }],
    ["next mark", Object.fromEntries(jumps)],
    ...(timing ? [["1.5 click slowly", { s: () => timing.watch() }]] : []),
    ...switched.map(({ label, key }) => [label.toLowerCase(), { [key]: () => byId(`switch-${key}`).click() }]),
    ...(framed ? [["close", { Escape: () => parent.postMessage("close-viewer", "*") }]] : []),
  ], byId("keys"));
}

board.reset(run.width, run.height, SMALLEST_CELL);
addControls();
addKeys();
fit();
addEventListener("resize", fit);
addEventListener("hashchange", followAddress);
onPixelRatioChange(fit);
if (!followAddress()) {
  if (data.at_s === null) transport.play();
  else stopAt(Math.round(data.at_s * 1000));
}

// For scripts that drive the page.
window.viewer = { board, transport };
