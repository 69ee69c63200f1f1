// The replay viewer: joins the board, the timeline and the controls to one position in time.

import { BoardView } from "./board.js";
import { Captions, withRings } from "./captions.js";
import { chancesLayer } from "./chances.js";
import { copyPicture, copyText, forgetCopy } from "./copying.js";
import { showCounters, showGhost } from "./counters.js";
import { byId, element, found, input, jsonIn, onPixelRatioChange, setText, showSummary } from "./dom.js";
import { askForHindsight, failureText } from "./hindsight.js";
import { _ } from "./language.js";
import {
  betterLayer,
  drawOverlay,
  ghostLayer,
  marksLayer,
  minesLayer,
  pointerLayer,
  ringsLayer,
  trailLayer,
} from "./overlay.js";
import { onThemeChange } from "./palette.js";
import { PlanView } from "./plan.js";
import { BLOCK, Pace, Recording } from "./recording.js";
import { bindKeys } from "./shortcuts.js";
import { Stage } from "./stage.js";
import { Timeline } from "./timeline.js";
import { TimingView } from "./timing.js";
import { SPEEDS, Transport } from "./transport.js";

/** @import { Shortcut } from "./shortcuts.js" */

/** @type {Server.ViewerData} */
const data = jsonIn("data");
const speeds = found("speed", HTMLSelectElement),
  scrub = input("scrub");
const run = new Recording(data.run),
  ghost = data.ghost && ("pointer" in data.ghost ? new Recording(data.ghost) : new Pace(data.ghost));
const transport = new Transport(run, () => watch(transport));
/** @type {Server.Kind} */
const lost = { key: "lost", label: _("Lost clicks"), colour: "lost", shape: "square", marks: [], pending: true };
if (data.hindsight) data.kinds.push(lost);
const board = new BoardView(found("board", HTMLCanvasElement));
const timeline = new Timeline(transport, data.kinds, ghost, data.ghost?.gaps);
const captions = new Captions(transport, data.kinds, data.ending.rings, show);
const timing = data.timings.length ? new TimingView(transport, data.timings) : null;
const chances = chancesLayer(run, data.chances),
  mines = minesLayer(run),
  rings = ringsLayer(run, captions, data.ending);
const layers = [
  chances,
  mines,
  ...(ghost instanceof Recording ? [ghostLayer(ghost)] : []),
  marksLayer(run, data.kinds),
  trailLayer(run),
  pointerLayer(),
  rings,
];
/** For a lost click and for a picture, where the pointer and its path would hide cells. */
const stillLayers = [chances, mines, rings, betterLayer(run, captions)];
const switched = layers.flatMap(({ toggle }) => toggle ?? []);
// A frame named "embedded" is part of its page. Any other frame lies over its page, and can be closed.
const embedded = window.name === "embedded",
  closable = window.parent !== window && !embedded;
/** The frame, if it may grow to fit: a notebook's is out of reach. */
const ownFrame = embedded ? /** @type {HTMLElement | null} */ (window.frameElement) : null;
const stage = new Stage(board, ownFrame, show);
let clicksShown = -1,
  momentShown = "";
/** @type {PlanView | undefined} */
let plan;
/** What the board shows and the controls move: the game, or the best plan. */
let watched = transport;

/** Whichever was moved last is the one on the board. @param {Transport} moved */
function watch(moved) {
  if (moved !== watched) {
    watched.pause();
    [watched, clicksShown] = [moved, -1];
    const planning = document.body.classList.toggle("planning", moved !== transport);
    setText("plan", planning ? _("Back to the game") : _("Watch the best plan"));
    byId("plan").classList.toggle("main", planning);
    Object.assign(scrub, { min: moved.run.start_ms, max: moved.run.end_ms });
  }
  show();
}

/** @returns {Moment} */
function now() {
  const { run, ms, clicks } = watched;
  return { ms, clicks, mouse: run.mouseAt(ms), cells: board.cells, pixel: 1 / board.size };
}

function show() {
  const { run, ms, clicks, playing, speed } = watched;
  if (momentShown !== `${ms} ${clicks}`) forgetCopy();
  momentShown = `${ms} ${clicks}`;
  if (clicks !== clicksShown) for (const [cell, look] of run.cellsAfter(clicks).entries()) board.set(cell, look);
  clicksShown = clicks;
  const moment = now();
  stage.follow(moment.mouse);
  showCounters(run, moment);
  if (watched === plan?.transport) showPlan(plan, moment);
  else showGame(moment);
  scrub.value = `${ms}`;
  Object.assign(byId("play"), {
    className: playing ? "main playing" : "main",
    ariaLabel: playing ? _("Pause the replay") : _("Play the replay"),
  });
  if (Number(speeds.value) !== speed) speeds.value = `${speed}`;
}

/** @type {(plan: PlanView, moment: Moment) => void} */
function showPlan(plan, moment) {
  board.press([]);
  drawOverlay(found("overlay", HTMLCanvasElement), board, [plan], moment);
  byId("no-chances").hidden = true;
  plan.tell();
  showResult("");
}

/** @param {Moment} moment */
function showGame(moment) {
  const { ms, clicks, mouse } = moment;
  board.press(mouse.pressed && !transport.beforeClick ? board.under(mouse.x, mouse.y, mouse.pressed === BLOCK) : []);
  captions.update();
  const { better } = captions;
  if (better) {
    for (const [index, cell] of better.opens.entries()) board.set(cell, better.looks[index]);
    clicksShown = -1;
  }
  drawOverlay(found("overlay", HTMLCanvasElement), board, better ? stillLayers : layers, moment);
  byId("no-chances").hidden = !chances.toggle.on || chances.isKnown(clicks);
  if (ghost && data.ghost) showGhost(run, ghost, data.ghost.gaps, moment);
  timeline.show(ms);
  timing?.show(ms);
  showResult(clicks === run.clickCount && ms >= run.end_ms ? run.result : "");
  scrub.ariaValueText = _("{time} s", { time: byId("time").textContent });
}

/** @param {Server.Hindsight | null} hindsight */
function addHindsight(hindsight) {
  timeline.fill(lost, hindsight?.lost ?? []);
  setText("hindsight-note", hindsight?.note ?? failureText());
  showSummary(byId("hindsight-lines"), hindsight?.lines ?? []);
  if (!hindsight?.plan) return;
  const view = new PlanView(hindsight.plan, () => watch(view.transport));
  plan = view;
  byId("legend").hidden = false;
  Object.assign(byId("plan"), {
    disabled: false,
    onclick() {
      watch(watched === transport ? view.transport : transport);
      byId("layers").scrollIntoView({ block: "nearest" });
    },
  });
}

/** @param {string} result Empty until the game is over. */
function showResult(result) {
  if (document.body.dataset.result !== result) document.body.dataset.result = result;
}

function fit() {
  timeline.draw();
  stage.fit();
}

/** @param {boolean} asPicture */
function copy(asPicture) {
  watched.pause();
  if (!asPicture) return copyText(data.position, watched.run, watched.clicks);
  const mines = _("Mines left: {left} of {all}", { left: byId("mines").textContent, all: run.mines.length });
  return copyPicture(run, watched === plan?.transport ? [plan] : stillLayers, now(), mines);
}

/** @param {number} ms */
function stopAt(ms, moved = transport) {
  moved.pause();
  moved.seek(ms);
}

/** Go to the time in an address that ends like #t=12.3, and say whether it has one. */
function followAddress() {
  const seconds = parseFloat(new URLSearchParams(location.hash.slice(1)).get("t") ?? "");
  if (!Number.isNaN(seconds)) stopAt(Math.round(seconds * 1000));
  return !Number.isNaN(seconds);
}

function addControls() {
  byId("play").onclick = byId("layers").onclick = () => watched.toggle();
  byId("back").onclick = () => watched.step(-1);
  byId("forward").onclick = () => watched.step(1);
  byId("zoom-out").onclick = () => stage.zoom(-1);
  byId("zoom-in").onclick = () => stage.zoom(1);
  byId("copy-text").onclick = () => copy(false);
  byId("copy-picture").onclick = () => copy(true);
  speeds.append(...SPEEDS.map((speed) => new Option(`${speed}×`, `${speed}`)));
  speeds.onchange = () => {
    watched.setSpeed(Number(speeds.value));
    speeds.blur();
  };
  Object.assign(scrub, { min: run.start_ms, max: run.end_ms, oninput: () => stopAt(scrub.valueAsNumber, watched) });
  for (const toggle of switched) {
    const onchange = () => {
      toggle.on = box.checked;
      show();
    };
    const box = element("input", { type: "checkbox", id: `switch-${toggle.key}`, checked: toggle.on, onchange });
    byId("switches").append(element("label", {}, box, toggle.label));
  }
}

function addKeys() {
  /** @type {(by: number) => (shift: boolean) => void} */
  const step = (by) => (shift) => (shift ? watched.seek(watched.ms + by * 1000) : watched.step(by));
  /** @param {number} by */
  const faster = (by) => () => watched.setSpeed(SPEEDS[SPEEDS.indexOf(watched.speed) + by] ?? watched.speed);
  /** @type {(kind: Server.Kind) => (shift: boolean) => void} */
  const jump = (kind) => (shift) => timeline.jump(kind, shift ? -1 : 1);
  /** @type {Shortcut[]} */
  const shortcuts = [
    [_("Play or pause"), { " ": () => watched.toggle() }],
    [_("One click back or forward (with Shift: 1 s)"), { ArrowLeft: step(-1), ArrowRight: step(1) }],
    [_("Faster or slower"), { ArrowUp: faster(1), ArrowDown: faster(-1) }],
    [_("Go to the start or the end"), { Home: () => stopAt(-Infinity, watched), End: () => stopAt(Infinity, watched) }],
    [
      _("Go to the next mark"),
      Object.fromEntries(data.kinds.slice(0, 9).map((kind, index) => [index + 1, jump(kind)])),
    ],
    [_("Zoom out or in"), { "-": () => stage.zoom(-1), "+": () => stage.zoom(1) }],
    [_("Copy the position (with Shift: as a picture)"), { c: copy }],
  ];
  if (timing) shortcuts.push([_("Watch the 1.5 click slowly"), { s: () => timing.watch() }]);
  if (data.hindsight) shortcuts.push([_("The best plan"), { b: () => byId("plan").click() }]);
  for (const { label, key } of switched) shortcuts.push([label, { [key]: () => byId(`switch-${key}`).click() }]);
  if (closable) shortcuts.push([_("Close"), { Escape: () => parent.postMessage("close-viewer", "*") }]);
  bindKeys(shortcuts, byId("keys"));
}

board.reset(run.width, run.height, 0);
document.getElementById("loss-text")?.replaceChildren(...withRings(data.ending.text, data.ending.rings));
addControls();
addKeys();
if (typeof data.hindsight === "string") askForHindsight(data.hindsight).then(addHindsight);
else if (data.hindsight) addHindsight(data.hindsight);
fit();
addEventListener("resize", fit);
addEventListener("hashchange", followAddress);
addEventListener("message", ({ source, data: asked }) => {
  if (source === parent && Number.isFinite(asked?.at_s)) stopAt(Math.round(asked.at_s * 1000));
});
if (ownFrame) {
  const grow = () =>
    ownFrame.style.setProperty("height", `${Math.ceil(document.body.getBoundingClientRect().height)}px`);
  document.documentElement.style.overflow = "hidden";
  new ResizeObserver(() => requestAnimationFrame(grow)).observe(document.body);
  parent.addEventListener("resize", fit); // a lower window leaves the frame as it is
}
onPixelRatioChange(fit);
onThemeChange(fit);
if (!followAddress()) {
  if (data.at_s === null) transport.play();
  else stopAt(Math.round(data.at_s * 1000));
}

// For scripts that drive the page.
Object.assign(window, { viewer: { board, captions, transport } });
