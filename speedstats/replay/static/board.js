// Draws a board on a canvas. It knows how each character of a view looks, and no rule of the game.

import { penOf } from "./dom.js";
import { colour, onThemeChange } from "./palette.js";

export const CLOSED = "_",
  FLAG = "#",
  QUESTION = "?";
const EMPTY = ".",
  MINE = "*",
  BLAST = "X",
  WRONG_FLAG = "x";

const LOOKS = [CLOSED, FLAG, QUESTION, EMPTY, MINE, BLAST, WRONG_FLAG, ..."12345678"];
const MOST_PIXELS = 8192; // a side that every browser's canvas can have

export class BoardView {
  width = 0;
  height = 0;
  /** A cell's side in the screen's pixels. */
  side = 0;
  /** The same in CSS pixels. */
  size = 0;
  /** @type {string[]} */
  cells = [];
  /** @type {Set<number>} */
  pressed = new Set();
  /** @type {Map<string, HTMLCanvasElement>} */
  tiles = new Map();

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.context = penOf(canvas, { alpha: false });
    onThemeChange(() => {
      if (!this.side) return;
      this.#makeTiles();
      for (const cell of this.cells.keys()) this.#draw(cell);
    });
  }

  /**
   * A closed board of this many columns and rows, with cells of about `size` CSS pixels.
   * @type {(width: number, height: number, size: number) => void}
   */
  reset(width, height, size) {
    Object.assign(this, { width, height, cells: Array(width * height).fill(CLOSED), pressed: new Set() });
    this.resize(size);
  }

  /** A cell is a whole number of the screen's own pixels, which keeps it sharp at any zoom. @param {number} size */
  resize(size) {
    const ratio = window.devicePixelRatio || 1;
    const most = Math.floor(MOST_PIXELS / Math.max(this.width, this.height));
    const side = Math.max(2, Math.min(Math.floor(size * ratio + 0.01), most));
    if (side !== this.side) {
      this.side = side;
      this.#makeTiles();
    }
    this.size = side / ratio;
    this.canvas.width = this.width * side;
    this.canvas.height = this.height * side;
    this.canvas.style.width = `${this.width * this.size}px`;
    this.canvas.style.height = `${this.height * this.size}px`;
    this.canvas.parentElement?.style.setProperty("--cell", `${this.size}px`); // for the marks that lie over it
    for (const cell of this.cells.keys()) this.#draw(cell);
  }

  /** @type {(cell: number, look: string) => void} */
  set(cell, look) {
    if (this.cells[cell] === look) return;
    this.cells[cell] = look;
    this.#draw(cell);
  }

  /** Show these cells, and no others, as held down. @param {number[]} cells */
  press(cells) {
    const before = this.pressed;
    this.pressed = new Set(cells);
    for (const cell of before) if (!this.pressed.has(cell)) this.#draw(cell);
    for (const cell of this.pressed) if (!before.has(cell)) this.#draw(cell);
  }

  /**
   * The cell at a position measured in cells, with its neighbours if `block`; none off the board.
   * @type {(x: number, y: number, block: boolean) => number[]}
   */
  under(x, y, block) {
    const column = Math.floor(x),
      row = Math.floor(y),
      reach = block ? 1 : 0;
    /** @type {number[]} */
    const cells = [];
    if (!(column >= 0 && column < this.width && row >= 0 && row < this.height)) return cells;
    for (let r = Math.max(row - reach, 0); r <= Math.min(row + reach, this.height - 1); r++) {
      for (let c = Math.max(column - reach, 0); c <= Math.min(column + reach, this.width - 1); c++) {
        cells.push(r * this.width + c);
      }
    }
    return cells;
  }

  /** A flag that a loss shows to be wrong is still one. */
  get flags() {
    return this.cells.filter((look) => look === FLAG || look === WRONG_FLAG).length;
  }

  /** The board as rows of text. */
  rows() {
    const text = this.cells.join("");
    return Array.from({ length: this.height }, (_, row) => text.slice(row * this.width, (row + 1) * this.width));
  }

  /** All are made at once, so that the first click does not wait for a font. */
  #makeTiles() {
    this.tiles = new Map(LOOKS.map((look) => [look, tile(look, this.side)]));
  }

  /** @param {number} cell */
  #draw(cell) {
    let look = this.cells[cell];
    if (this.pressed.has(cell) && (look === CLOSED || look === QUESTION)) look = EMPTY;
    const picture = this.tiles.get(look) ?? tile(look, this.side);
    this.context.drawImage(picture, (cell % this.width) * this.side, Math.floor(cell / this.width) * this.side);
  }
}

/** @type {(look: string, side: number) => HTMLCanvasElement} */
function tile(look, side) {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = side;
  const pen = penOf(canvas);
  /** @type {(name: string, ...box: [number, number, number, number]) => void} */
  const fill = (name, ...box) => {
    pen.fillStyle = colour(name);
    pen.fillRect(...box);
  };
  /** @type {(name: string, path: string) => void} */
  const shape = (name, path) => {
    pen.fillStyle = colour(name);
    pen.fill(new Path2D(path));
  };
  const line = Math.max(1, Math.round(side / 28)),
    bevel = Math.max(1, Math.round(side / 12));
  if ([CLOSED, FLAG, QUESTION, WRONG_FLAG].includes(look)) {
    fill("shade", 0, 0, side, side);
    shape("lit", `M0 0H${side}L0 ${side}z`);
    fill(look === WRONG_FLAG ? "wrong-flag" : "closed", bevel, bevel, side - 2 * bevel, side - 2 * bevel);
  } else {
    fill("grid", 0, 0, side, side);
    fill(look === BLAST ? "blast" : "open", line, line, side - line, side - line);
  }
  pen.scale(side / 16, side / 16);
  pen.strokeStyle = colour("mine");
  pen.lineWidth = 1.1;
  if (look === FLAG || look === WRONG_FLAG) {
    shape("mine", "M9.4 3h1.2v8.6h2v1.4h-6.4v-1.4h3.2z");
    shape("flag", "M10.6 2.2v7.6l-7.8-3.8z");
    if (look === WRONG_FLAG) pen.stroke(new Path2D("M3 3l10 10M13 3l-10 10"));
  } else if (look === MINE || look === BLAST) {
    pen.stroke(new Path2D("M8.3 2.5v11.6M2.5 8.3h11.6M4.3 4.3l8 8M12.3 4.3l-8 8"));
    shape("mine", "M4.3 8.3a4 4 0 1 0 8 0a4 4 0 1 0-8 0");
    fill("card", 6.4, 6.4, 1.5, 1.5);
  } else if (look !== CLOSED && look !== EMPTY) {
    Object.assign(pen, { font: "700 12px Verdana, 'DejaVu Sans', sans-serif", textAlign: "center" });
    pen.fillStyle = colour(look === QUESTION ? "mine" : `n${look}`);
    pen.fillText(look, 8.3, 12.7);
  }
  return canvas;
}
