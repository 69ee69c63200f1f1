// Turns the mouse into the engine's events, and shows a press at once, before the engine has answered.
// Buttons come from Mouse Events, because Pointer Events give no second `pointerdown` for a second button.
// Positions come from Pointer Events, because Mouse Events cut them to whole CSS pixels, which a scaled display splits.

import { warnOfCoarseClock } from "./clock.js";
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
const ON_MAC = navigator.platform.startsWith("Mac");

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
  #keeping = false;
  /** The latest pointer event, which comes just before the mouse event for the same act. @type {MouseEvent | null} */
  #pointer = null;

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
    for (const type of /** @type {const} */ (["pointerdown", "pointerup", "pointermove"]))
      window.addEventListener(type, (event) => (this.#pointer = event), true);
    window.addEventListener("pointermove", (event) => {
      // A browser reports one move a frame, and lists those in between.
      const moves = event.getCoalescedEvents?.() ?? [];
      for (const move of moves.length ? moves : [event]) this.#move(move);
    });
    window.addEventListener("mousemove", (event) => this.#releaseAll(event, event.buttons));
    window.addEventListener("blur", (event) => this.#releaseAll(event, 0));
    window.addEventListener("contextmenu", (event) => {
      // Windows opens the menu on the release, which may be off the board and after the game's end.
      if (this.moving || this.#rightIsOurs || inArea(event)) event.preventDefault();
      this.#rightIsOurs = false;
    });
    window.addEventListener("pagehide", () => this.flush());
    setInterval(() => this.flush(), MOVES_EVERY_MS);
    warnOfCoarseClock();
  }

  /** Whether a press or a release is waiting for the engine. */
  get waiting() {
    return this.#unanswered > 0;
  }

  /** Start or stop listening. Moves are only worth sending once `moving` is set. @param {boolean} live */
  listen(live) {
    this.flush();
    Object.assign(this, { live, moving: false });
    this.#events = [];
    this.#keeping = false;
    this.#held.clear();
    this.#look = null;
    this.#unanswered = 0;
    this.board.press([]);
  }

  /** Listen while a board is being dealt, and keep the clicks for it. */
  keep() {
    this.listen(true);
    this.#keeping = true;
  }

  /** Send what was kept, as if it had just been played, so that the wait is not on the game's clock. */
  sendKept() {
    this.#keeping = false;
    if (!this.#events.length) return;
    const waited = Math.max(Math.round(performance.now()) - this.#lastMs, 0);
    this.#events = this.#events.map(([ms, ...rest]) => [ms + waited, ...rest]);
    this.#lastMs += waited;
    this.#unanswered = 1;
    this.flush();
  }

  /** A released cell stays down until the answer comes, so that it does not flicker. */
  answered() {
    this.#unanswered = Math.max(this.#unanswered - 1, 0);
    if (!this.#unanswered) this.#show();
  }

  flush() {
    if (this.#events.length && !this.#keeping) this.send(this.#events.splice(0));
  }

  /** @param {MouseEvent} event */
  #press(event) {
    const button = BUTTONS[event.button];
    if (!this.live || !button) return;
    if (ON_MAC && event.ctrlKey && button !== MIDDLE && !this.#held.size) return this.#rightClick(event);
    this.#held.add(button);
    this.#rightIsOurs ||= button === RIGHT;
    const shifted = button === LEFT && event.shiftKey;
    this.#button(shifted ? "SHIFT_LEFT_DOWN" : `${button.name}_DOWN`, event, this.#position(event));
    const both = this.#held.has(LEFT) && this.#held.has(RIGHT);
    if (both || shifted || button === MIDDLE) this.#look = "block";
    else if (button === LEFT) this.#look = "cell";
    this.#show();
  }

  /** Browsers disagree on which button a Ctrl-click presses and releases, so it is whole at once. @param {MouseEvent} event */
  #rightClick(event) {
    this.#rightIsOurs = true;
    for (const type of ["RIGHT_DOWN", "RIGHT_UP"]) this.#button(type, event, this.#position(event));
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
    const { clientX, clientY } = event instanceof PointerEvent ? event : exact(event, this.#pointer);
    const box = this.board.canvas.getBoundingClientRect(),
      ratio = window.devicePixelRatio || 1;
    /** In the screen's own pixels, to which the board's corner is rounded when it is drawn. */
    const along = (/** @type {number} */ at, /** @type {number} */ corner) => {
      const pixels = Math.floor(at * ratio + 0.01) - Math.round(corner * ratio);
      return Math.floor((pixels * this.cellSize) / (this.board.side || 1));
    };
    return { x: along(clientX, box.left), y: along(clientY, box.top) };
  }

  #show() {
    const [x, y] = [this.#at.x / this.cellSize, this.#at.y / this.cellSize];
    const onNumber = this.leftChord && /\d/.test(this.board.cells[this.board.under(x, y, false)[0]] ?? "");
    this.board.press(this.#look ? this.board.under(x, y, this.#look === "block" || onNumber) : []);
  }
}

/**
 * The pointer event for the same act as this mouse event, if there was one.
 * @type {(event: MouseEvent, pointer: MouseEvent | null) => MouseEvent}
 */
function exact(event, pointer) {
  const same =
    pointer && Math.abs(pointer.clientX - event.clientX) <= 1 && Math.abs(pointer.clientY - event.clientY) <= 1;
  return same ? pointer : event;
}
