// The pace of the run over time, with a lane for each kind of mark that the page's data lists.

import { byId, element } from "./dom.js";
import { colour } from "./palette.js";

const EDGE = 8, PACE = 58, LANE = 15, AXIS = 17, REACH = 7;
const SHAPES = {
  diamond: "M0-5l4.5 5L0 5l-4.5-5z",
  cross: "M-4-2.7l1.3-1.3L0-1.3 2.7-4 4-2.7 1.3 0 4 2.7 2.7 4 0 1.3-2.7 4-4 2.7-1.3 0z",
  dot: "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  triangle: "M0-5l5 9.5h-10z",
  bar: "M-5-3h10v6h-10z",
};

export class Timeline {
  constructor(transport, kinds, ghost) {
    Object.assign(this, { transport, kinds, ghost, run: transport.run, canvas: byId("chart") });
    this.lanes = kinds.filter(({ marks }) => marks.length);
    this.height = PACE + this.lanes.length * LANE + AXIS;
    this.canvas.style.height = `${this.height}px`;
    byId("kinds").append(...kinds.map((kind, index) => this.#buttons(kind, index + 1)));
    this.#listen();
  }

  show(ms) {
    byId("playhead").style.left = `${100 * this.#share(ms)}%`;
  }

  /** What is marked at this moment, in words. */
  caption(ms, clicks) {
    const isNow = (mark) => ("end_ms" in mark ? mark.t_ms <= ms && ms < mark.end_ms
      : "click" in mark ? mark.click === clicks - 1 : mark.t_ms === ms);
    return this.lanes.flatMap(({ marks }) => marks.filter(isNow)).map(({ text }) => text).join(" · ");
  }

  /** Go to the next mark of a kind, or the one before, and round again from the other end. */
  jump({ marks }, by) {
    const { ms, clicks } = this.transport;
    const side = (mark) => by * (("click" in mark ? mark.click + 1 - clicks : 0) || Math.max(mark.t_ms, this.run.start_ms) - ms);
    const inOrder = by > 0 ? marks : [...marks].reverse();
    if (marks.length) this.#goTo(inOrder.find((mark) => side(mark) > 0) ?? inOrder[0]);
  }

  draw() {
    const ratio = window.devicePixelRatio || 1, pen = this.canvas.getContext("2d");
    this.width = this.canvas.clientWidth - 2 * EDGE;
    this.canvas.width = Math.round(this.canvas.clientWidth * ratio);
    this.canvas.height = Math.round(this.height * ratio);
    pen.scale(ratio, ratio);
    pen.translate(EDGE, 0);
    pen.font = "11px system-ui, sans-serif";
    this.#drawAxis(pen);
    this.#drawPace(pen, this.run, colour("accent"), true);
    if (this.ghost) this.#drawPace(pen, this.ghost, colour("ghost"), false);
    this.lanes.forEach((kind, lane) => this.#drawLane(pen, kind, PACE + (lane + 0.5) * LANE + 2));
  }

  #share(ms) {
    return Math.max(ms - this.run.start_ms, 0) / (this.run.end_ms - this.run.start_ms);
  }

  #x(ms) {
    return this.#share(ms) * this.width;
  }

  #drawAxis(pen) {
    const least = (this.run.end_ms - this.run.start_ms) * 64 / Math.max(this.width, 64);
    const power = 10 ** Math.floor(Math.log10(least));
    const step = power * [1, 2, 5, 10].find((factor) => factor * power >= least);
    for (let ms = 0; ms <= this.run.end_ms; ms += step) {
      const x = Math.round(this.#x(ms)), label = `${ms / 1000} s`, half = pen.measureText(label).width / 2;
      pen.fillStyle = `${colour("line")}90`;
      pen.fillRect(x, 0, 1, this.height - AXIS + 2);
      pen.fillStyle = colour("quiet");
      pen.fillText(label, Math.min(x - half, this.width + EDGE - 2 * half), this.height - 3);
    }
    pen.fillStyle = colour("accent");
    pen.fillText("Share of 3BV solved", this.#x(0) + 6, 11);
    pen.fillStyle = colour("ghost");
    if (this.ghost) pen.fillText(this.ghost.same_board ? "Ghost" : "Pace line", this.#x(0) + 6, 25);
  }

  #drawPace(pen, run, stroke, filled) {
    const end = Math.min(run.end_ms, this.run.end_ms), line = new Path2D();
    let y = PACE;
    line.moveTo(0, y);
    for (let click = 0, count = run.clicksAt(end); click < count; click++) {
      const x = this.#x(run.clicks.t_ms[click]);
      line.lineTo(x, y);
      y = PACE - (PACE - 2) * run.clicks.bbbv_solved[click] / run.bbbv;
      line.lineTo(x, y);
    }
    line.lineTo(this.#x(end), y);
    Object.assign(pen, { strokeStyle: stroke, fillStyle: `${stroke}1c`, lineWidth: 1.6, lineJoin: "round" });
    pen.stroke(line);
    line.lineTo(this.#x(end), PACE);
    if (filled) pen.fill(line);
  }

  #drawLane(pen, kind, y) {
    const shape = new Path2D(SHAPES[kind.shape]);
    const scale = Math.max(0.55, Math.min(1, this.width / kind.marks.length / 9));
    pen.fillStyle = kind.colour;
    for (const mark of kind.marks) {
      const x = this.#x(mark.t_ms);
      pen.save();
      pen.translate(x, y);
      if ("end_ms" in mark) pen.fillRect(0, -3.5, Math.max(this.#x(mark.end_ms) - x - 1, 1), 7);
      else {
        pen.scale(scale, scale);
        pen.fill(shape);
      }
      pen.restore();
    }
  }

  #goTo(mark) {
    if ("click" in mark) return this.transport.toClick(mark.click + 1);
    this.transport.pause();
    this.transport.seek(mark.t_ms);
  }

  /** The time under the mouse, and the nearest mark if one is in reach. */
  #under({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect(), x = clientX - box.left - EDGE;
    let nearest, least = REACH;
    for (const mark of this.lanes[Math.floor((clientY - box.top - PACE - 2) / LANE)]?.marks ?? []) {
      const away = Math.max(this.#x(mark.t_ms) - x, x - this.#x(mark.end_ms ?? mark.t_ms));
      if (away < least) [nearest, least] = [mark, away];
    }
    return { mark: nearest, ms: this.run.start_ms + (this.run.end_ms - this.run.start_ms) * x / this.width };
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
      else canvas.title = mark ? `${(mark.t_ms / 1000).toFixed(2)} s: ${mark.text}` : "";
    });
  }

  #buttons(kind, key) {
    const node = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
    const icon = node("svg"), path = icon.appendChild(node("path"));
    icon.setAttribute("viewBox", "-5 -5 10 10");
    path.setAttribute("d", SHAPES[kind.shape]);
    path.setAttribute("fill", kind.colour);
    const button = (by, title, ...children) => element(
      "button", { title, ariaLabel: title, disabled: !kind.marks.length, onclick: () => this.jump(kind, by) }, ...children,
    );
    return element(
      "span", { className: "kind", id: `kind-${kind.key}` },
      button(-1, `${kind.label}: previous (Shift+${key})`, "‹"),
      button(1, `${kind.label}: next (${key})`, icon, kind.label, element("b", {}, kind.marks.length.toLocaleString("en")), "›"),
    );
  }
}
