// The board's room on the page: how large its cells are, and which part of a zoomed one is in view.

import { byId, found } from "./dom.js";

/** @import { BoardView } from "./board.js" */

const SMALLEST_CELL = 4,
  EASY_CELL = 32,
  LARGEST_CELL = 64,
  ZOOM_STEP = 1.5;
const LEAST_HEIGHT = 260,
  PHONE = 560,
  BORDERS = 6,
  MARGIN = 6;

export class Stage {
  #node = byId("stage");
  /** The size of a cell when the whole board is in view. */
  #whole = SMALLEST_CELL;
  #steps = 0;
  /** The place that matters most, in cells. @type {Point} */
  #place = { x: 0, y: 0 };

  /**
   * @param {BoardView} board
   * @param {HTMLElement | null} frame The frame that holds this page, if it grows to fit.
   * @param {() => void} redraw
   */
  constructor(board, frame, redraw) {
    this.board = board;
    this.frame = frame;
    this.redraw = redraw;
  }

  /** The controls stay in sight, and the timeline too if the cells are then still easy to read. */
  fit() {
    const { width, height } = this.board,
      room = this.#windowHeight() - scrollY + this.#node.offsetHeight - BORDERS - MARGIN;
    /** @param {string} id */
    const heightWith = (id) =>
      Math.max(room - byId(id).getBoundingClientRect().bottom, innerWidth <= PHONE ? innerWidth : LEAST_HEIGHT);
    const most = heightWith("scrub"),
      byHeight = Math.max(heightWith("screen") / height, Math.min(most / height, EASY_CELL));
    this.#whole = Math.max(SMALLEST_CELL, Math.min((this.#node.offsetWidth - BORDERS) / width, byHeight, LARGEST_CELL));
    this.#node.style.maxHeight = `${Math.ceil(Math.max(most, this.#whole * height)) + BORDERS}px`;
    this.zoom(0);
  }

  /** @param {number} by Steps in, or out if below 0. */
  zoom(by) {
    const most = Math.max(0, Math.round(Math.log(EASY_CELL / this.#whole) / Math.log(ZOOM_STEP) + 0.25));
    this.#steps = Math.max(0, Math.min(this.#steps + by, most));
    this.board.resize(this.#whole * ZOOM_STEP ** this.#steps);
    found("zoom-out", HTMLButtonElement).disabled = this.#steps === 0;
    found("zoom-in", HTMLButtonElement).disabled = this.#steps === most;
    this.#scroll();
    this.redraw();
  }

  /** Keep this place in view when it moves. While it rests, the user can look around. @param {Point} place */
  follow({ x, y }) {
    if (x === this.#place.x && y === this.#place.y) return;
    this.#place = { x, y };
    this.#scroll();
  }

  #scroll() {
    if (!this.#steps) return;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#node;
    /** As little as keeps it off the edges. @type {(cells: number, start: number, length: number) => number} */
    const scrolled = (cells, start, length) =>
      Math.max(cells * this.board.size - 0.8 * length, Math.min(start, cells * this.board.size - 0.2 * length));
    this.#node.scrollTo(
      scrolled(this.#place.x, scrollLeft, clientWidth),
      scrolled(this.#place.y, scrollTop, clientHeight),
    );
  }

  /** A frame that starts far down its page is scrolled to, and then has the whole window. */
  #windowHeight() {
    if (!this.frame) return innerHeight;
    const top = this.frame.getBoundingClientRect().top + parent.scrollY;
    return parent.innerHeight - (top < 0.4 * parent.innerHeight ? top : 0);
  }
}
