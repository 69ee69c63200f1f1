// Turns the mouse into the engine's events, and shows a press at once, before the engine has answered.
// Mouse Events are used, because Pointer Events give no second `pointerdown` for a second button.

import { blur } from "./dom.js";

/** @import { BoardView } from "./board.js" */
/** @typedef {{ name: string, bit: number }} Button */
/** @typedef {Server.Mouse["events"]} Events */

const BUTTONS = [
  { name: "LEFT", bit: 1 },
  { name: "MIDDLE", bit: 4 },
  { name: "RIGHT", bit: 2 },
];
const [LEFT, MIDDLE, RIGHT] = BUTTONS;
const OFF_BOARD = { x: -1, y: -1 };
const MOVES_EVERY_MS = 100;

export class Mouse {
  live = false;
  moving = false;
  leftChord = false;
  /** @type {Set<Button>} */
  #held = new Set();
  /** @type {Events} */
  #events = [];
  #lastMs = 0;
  /** What is held down. @type {"cell" | "block" | null} */
  #look = null;
  #at = OFF_BOARD;
  #unanswered = 0;
  #rightIsOurs = false;

  /**
   * @param {HTMLElement} area Surrounds the board, and takes presses.
   * @param {BoardView} board
   * @param {Server.MouseData} data
   * @param {(events: Events) => void} send
   */
  constructor(area, board, { cellSize, types }, send) {
    this.board = board;
    this.cellSize = cellSize;
    this.types = types;
    this.send = send;
    /** @param {Event} event */
    const inArea = (event) => event.composedPath().includes(area);
    area.addEventListener("mousedown", (event) => {
      event.preventDefault();
      blur();
      this.#press(event);
    });
    window.addEventListener("mousedown", (event) => this.#held.size && !inArea(event) && this.#press(event));
    window.addEventListener("mouseup", (event) => this.#release(BUTTONS[event.button], event, this.#position(event)));
    // A browser reports one move a frame, and only the pointer's event lists those in between.
    window.addEventListener("pointermove", (event) => event.getCoalescedEvents?.().forEach(this.#move, this));
    window.addEventListener("mousemove", (event) => {
      this.#releaseAll(event, event.buttons);
      this.#move(event);
    });
    window.addEventListener("blur", (event) => this.#releaseAll(event, 0));
    window.addEventListener("contextmenu", (event) => {
      // Windows opens the menu on the release, which may be off the board and after the game's end.
      if (this.moving || this.#rightIsOurs || inArea(event)) event.preventDefault();
      this.#rightIsOurs = false;
    });
    window.addEventListener("pagehide", () => this.flush());
    setInterval(() => this.flush(), MOVES_EVERY_MS);
  }

  /** Start or stop listening. Moves are only worth sending once `moving` is set. @param {boolean} live */
  listen(live) {
    this.flush();
    Object.assign(this, { live, moving: false });
    this.#held.clear();
    this.#look = null;
    this.#unanswered = 0;
    this.board.press([]);
  }

  /** A released cell stays down until the answer comes, so that it does not flicker. */
  answered() {
    this.#unanswered = Math.max(this.#unanswered - 1, 0);
    if (!this.#unanswered) this.#show();
  }

  flush() {
    if (this.#events.length) this.send(this.#events.splice(0));
  }

  /** @param {MouseEvent} event */
  #press(event) {
    const button = BUTTONS[event.button];
    if (!this.live || !button) return;
    this.#held.add(button);
    this.#rightIsOurs ||= button === RIGHT;
    const shifted = button === LEFT && event.shiftKey;
    this.#button(shifted ? "SHIFT_LEFT_DOWN" : `${button.name}_DOWN`, event, this.#position(event));
    const both = this.#held.has(LEFT) && this.#held.has(RIGHT);
    if (both || shifted || button === MIDDLE) this.#look = "block";
    else if (button === LEFT) this.#look = "cell";
    this.#show();
  }

  /** @type {(button: Button, event: Event, at: Point) => void} */
  #release(button, event, at) {
    if (!this.#held.delete(button)) return;
    this.#look = null;
    this.#button(`${button.name}_UP`, event, at);
  }

  /**
   * A button that went up where the page could not see it is released off the board, which does nothing.
   * @type {(event: Event, stillDown: number) => void}
   */
  #releaseAll(event, stillDown) {
    for (const button of [...this.#held]) if (!(stillDown & button.bit)) this.#release(button, event, OFF_BOARD);
  }

  /** @param {MouseEvent} event */
  #move(event) {
    if (!this.live) return;
    const at = this.#position(event);
    if (at.x === this.#at.x && at.y === this.#at.y) return;
    this.#at = at;
    if (this.moving) this.#add("MOVE", event);
    if (this.#look) this.#show();
  }

  /** @type {(type: string, event: Event, at: Point) => void} */
  #button(type, event, at) {
    this.#at = at;
    this.#add(type, event);
    this.#unanswered++;
    this.flush();
  }

  /** @type {(type: string, event: Event) => void} */
  #add(type, event) {
    // Events of different kinds can be stamped slightly out of order.
    this.#lastMs = Math.max(this.#lastMs, Math.round(event.timeStamp));
    this.#events.push([this.#lastMs, this.types[type], this.#at.x, this.#at.y]);
  }

  /** @param {MouseEvent} event */
  #position(event) {
    const box = this.board.canvas.getBoundingClientRect(),
      scale = this.cellSize / (this.board.size || 1);
    return { x: Math.floor((event.clientX - box.left) * scale), y: Math.floor((event.clientY - box.top) * scale) };
  }

  #show() {
    const [x, y] = [this.#at.x / this.cellSize, this.#at.y / this.cellSize];
    const onNumber = this.leftChord && /\d/.test(this.board.cells[this.board.under(x, y, false)[0]] ?? "");
    this.board.press(this.#look ? this.board.under(x, y, this.#look === "block" || onNumber) : []);
  }
}
