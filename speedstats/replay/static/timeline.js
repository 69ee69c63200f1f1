// The pace of the run over time, with a lane for each kind of mark that the page's data lists.

import { byId, element, found, penOf } from "./dom.js";
import { _ } from "./language.js";
import { number } from "./numbers.js";
import { colour } from "./palette.js";
import { Recording } from "./recording.js";

/** @import { Pace } from "./recording.js" */
/** @import { Transport } from "./transport.js" */

const EDGE = 8,
  PACE = 58,
  LANE = 15,
  AXIS = 17,
  REACH = 7;
const SHAPES = {
  diamond: "M0-5l4.5 5L0 5l-4.5-5z",
  cross: "M-4-2.7l1.3-1.3L0-1.3 2.7-4 4-2.7 1.3 0 4 2.7 2.7 4 0 1.3-2.7 4-4 2.7-1.3 0z",
  dot: "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  triangle: "M0-5l5 9.5h-10z",
  bar: "M-5-3h10v6h-10z",
  square: "M-3.5-3.5h7v7h-7z",
};

export class Timeline {
  /**
   * @param {Transport} transport
   * @param {Server.Kind[]} kinds
   * @param {Pace | null} ghost
   * @param {Server.Gaps | undefined} gaps
   */
  constructor(transport, kinds, ghost, gaps) {
    this.transport = transport;
    this.ghost = ghost;
    this.gaps = gaps;
    this.run = transport.run;
    this.canvas = found("chart", HTMLCanvasElement);
    this.width = 0;
    this.kinds = kinds;
    this.lanes = kinds.filter(({ marks, pending }) => marks.length || pending);
    this.height = PACE + this.lanes.length * LANE + AXIS;
    this.canvas.style.height = `${this.height}px`;
    byId("kinds").append(...kinds.map((kind, index) => this.#buttons(kind, index + 1)));
    this.#listen();
  }

  /** Give a pending kind its marks. Its lane was kept, so nothing moves. @type {(kind: Server.Kind, marks: Server.Mark[]) => void} */
  fill(kind, marks) {
    Object.assign(kind, { marks, pending: false });
    byId(`kind-${kind.key}`).replaceWith(this.#buttons(kind, this.kinds.indexOf(kind) + 1));
    this.draw();
  }

  /** @param {number} ms */
  show(ms) {
    byId("playhead").style.left = `${100 * this.#share(ms)}%`;
  }

  /**
   * Go to the next mark of a kind, or the one before, and round again from the other end.
   * @type {(kind: Server.Kind, by: number) => void}
   */
  jump({ marks }, by) {
    const { ms, clicks, beforeClick } = this.transport;
    /** Half a click stands for the moment just before one. @param {Server.Mark} mark */
    const clicksTo = ({ click, better }) =>
      click === undefined ? 0 : click + (better ? 0.5 : 1) - clicks - (beforeClick ? 0.5 : 0);
    /** @param {Server.Mark} mark */
    const side = (mark) => by * (clicksTo(mark) || Math.max(mark.t_ms, this.run.start_ms) - ms);
    const inOrder = by > 0 ? marks : [...marks].reverse();
    if (marks.length) this.#goTo(inOrder.find((mark) => side(mark) > 0) ?? inOrder[0]);
  }

  draw() {
    const ratio = window.devicePixelRatio || 1,
      pen = penOf(this.canvas);
    this.width = this.canvas.clientWidth - 2 * EDGE;
    this.canvas.width = Math.round(this.canvas.clientWidth * ratio);
    this.canvas.height = Math.round(this.height * ratio);
    pen.scale(ratio, ratio);
    pen.translate(EDGE, 0);
    pen.font = "11px system-ui, sans-serif";
    this.#drawAxis(pen);
    this.#drawPace(pen, this.run, colour("accent"), true);
    if (this.ghost) this.#drawPace(pen, this.ghost, colour("ghost"), false);
    if (this.gaps) this.#drawLeader(pen, this.gaps);
    for (const [lane, kind] of this.lanes.entries()) this.#drawLane(pen, kind, PACE + (lane + 0.5) * LANE + 2);
  }

  /** @param {number} ms */
  #share(ms) {
    return Math.max(ms - this.run.start_ms, 0) / (this.run.end_ms - this.run.start_ms);
  }

  /** @param {number} ms */
  #x(ms) {
    return this.#share(ms) * this.width;
  }

  /** @param {Pen} pen */
  #drawAxis(pen) {
    const least = ((this.run.end_ms - this.run.start_ms) * 64) / Math.max(this.width, 64);
    const power = 10 ** Math.floor(Math.log10(least));
    const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
    for (let ms = 0; ms <= this.run.end_ms; ms += step) {
      const x = Math.round(this.#x(ms)),
        label = _("{time} s", { time: ms / 1000 }),
        half = pen.measureText(label).width / 2;
      pen.fillStyle = `${colour("line")}90`;
      pen.fillRect(x, 0, 1, this.height - AXIS + 2);
      pen.fillStyle = colour("quiet");
      pen.fillText(label, Math.min(x - half, this.width + EDGE - 2 * half), this.height - 3);
    }
    pen.fillStyle = colour("accent");
    pen.fillText(_("3BV solved"), this.#x(0) + 6, 11);
    pen.fillStyle = colour("ghost");
    if (this.ghost)
      pen.fillText(this.ghost instanceof Recording ? _("Ghost") : _("The other game"), this.#x(0) + 6, 25);
  }

  /** @type {(pen: Pen, run: Pace, stroke: string, filled: boolean) => void} */
  #drawPace(pen, run, stroke, filled) {
    const end = Math.min(run.end_ms, this.run.end_ms),
      line = new Path2D();
    let y = PACE;
    line.moveTo(0, y);
    for (let click = 0, count = run.clicksAt(end); click < count; click++) {
      const x = this.#x(run.clicks.t_ms[click]);
      line.lineTo(x, y);
      y = PACE - ((PACE - 2) * run.clicks.bbbv_solved[click]) / run.bbbv;
      line.lineTo(x, y);
    }
    line.lineTo(this.#x(end), y);
    Object.assign(pen, { strokeStyle: stroke, fillStyle: `${stroke}1c`, lineWidth: 1.6, lineJoin: "round" });
    pen.stroke(line);
    line.lineTo(this.#x(end), PACE);
    if (filled) pen.fill(line);
  }

  /** A band under the pace lines, in the colour of the one that leads. @type {(pen: Pen, gaps: Server.Gaps) => void} */
  #drawLeader(pen, { t_ms, behind_ms, drift }) {
    for (const [at, ms] of t_ms.entries()) {
      const behind = drift[at] || (behind_ms[at] ?? -1);
      const [from, to] = [ms, t_ms[at + 1] ?? this.run.end_ms].map((time) => Math.round(this.#x(time)));
      pen.fillStyle = colour(behind > 0 ? "ghost" : "accent");
      if (behind) pen.fillRect(from, PACE - 1, to - from, 4);
    }
  }

  /** @type {(pen: Pen, kind: Server.Kind, y: number) => void} */
  #drawLane(pen, kind, y) {
    const shape = new Path2D(SHAPES[kind.shape]);
    const scale = Math.max(0.55, Math.min(1, this.width / kind.marks.length / 9));
    pen.fillStyle = colour(kind.colour);
    for (const mark of kind.marks) {
      const x = this.#x(mark.t_ms);
      pen.save();
      pen.translate(x, y);
      if (mark.end_ms !== undefined) pen.fillRect(0, -3.5, Math.max(this.#x(mark.end_ms) - x - 1, 1), 7);
      else {
        pen.scale(scale, scale);
        pen.fill(shape);
      }
      pen.restore();
    }
  }

  /** @param {Server.Mark} mark */
  #goTo(mark) {
    if (mark.click !== undefined && mark.better) return this.transport.toBefore(mark.click);
    if (mark.click !== undefined) return this.transport.toClick(mark.click + 1);
    this.transport.pause();
    this.transport.seek(mark.t_ms);
  }

  /** The time under the mouse, and the nearest mark if one is in reach. @param {PointerEvent} event */
  #under({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect(),
      x = clientX - box.left - EDGE;
    let nearest = null,
      least = REACH;
    for (const mark of this.lanes[Math.floor((clientY - box.top - PACE - 2) / LANE)]?.marks ?? []) {
      const away = Math.max(this.#x(mark.t_ms) - x, x - this.#x(mark.end_ms ?? mark.t_ms));
      if (away < least) [nearest, least] = [mark, away];
    }
    return { mark: nearest, ms: this.run.start_ms + ((this.run.end_ms - this.run.start_ms) * x) / this.width };
  }

  #listen() {
    const { canvas, transport } = this;
    canvas.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      const { mark, ms } = this.#under(event);
      if (mark) return this.#goTo(mark);
      canvas.setPointerCapture(event.pointerId);
      transport.pause();
      transport.seek(ms);
    });
    canvas.addEventListener("pointermove", (event) => {
      const { mark, ms } = this.#under(event);
      if (canvas.hasPointerCapture(event.pointerId)) transport.seek(ms);
      else canvas.title = mark ? _("At {time} s: {what}", { time: number(mark.t_ms / 1000), what: mark.text }) : "";
    });
  }

  /** @type {(kind: Server.Kind, key: number) => HTMLElement} */
  #buttons(kind, key) {
    /** @param {string} tag */
    const node = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
    const icon = node("svg"),
      path = icon.appendChild(node("path"));
    icon.setAttribute("viewBox", "-5 -5 10 10");
    path.setAttribute("d", SHAPES[kind.shape]);
    path.style.fill = `var(--${kind.colour})`;
    /** @type {(by: number, title: string, ...children: (Node | string)[]) => HTMLElement} */
    const button = (by, title, ...children) =>
      element(
        "button",
        { title, ariaLabel: title, disabled: !kind.marks.length, onclick: () => this.jump(kind, by) },
        ...children,
      );
    return element(
      "span",
      { className: "kind", id: `kind-${kind.key}` },
      button(-1, _("{marks}: go to the one before (Shift+{key})", { marks: kind.label, key }), "‹"),
      button(
        1,
        _("{marks}: go to the next one ({key})", { marks: kind.label, key }),
        icon,
        kind.label,
        element("b", {}, kind.pending ? "…" : number(kind.marks.length, 0)),
        "›",
      ),
    );
  }
}
