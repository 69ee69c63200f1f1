// Where the replay stands, and moving it: playing, seeking and stepping.

/** @import { Recording } from "./recording.js" */

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];

export class Transport {
  clicks = 0;
  speed = 1;
  playing = false;
  /** How often the time has jumped, and not run on. */
  jumps = 0;
  /** Whether it was stopped at the moment of the next click, with that click not yet made. */
  beforeClick = false;
  #frame = 0;
  /** @type {{ end: number, speed: number } | null} */
  #excerpt = null;

  /**
   * @param {Recording} run
   * @param {() => void} changed
   */
  constructor(run, changed) {
    this.run = run;
    this.changed = changed;
    this.ms = run.start_ms;
  }

  /**
   * Clicks can share a millisecond, so `clicks` may say how many have been made.
   * @type {(ms: number, clicks?: number) => void}
   */
  seek(ms, clicks) {
    this.#endExcerpt();
    this.jumps++;
    this.#move(ms, clicks);
  }

  /** Stop just after this many clicks. @param {number} clicks */
  toClick(clicks) {
    const count = Math.max(0, Math.min(clicks, this.run.clickCount));
    this.pause();
    this.seek(count ? this.run.clicks.t_ms[count - 1] : -Infinity, count);
  }

  /** @param {number} click Its position among the clicks. */
  toBefore(click) {
    this.pause();
    this.jumps++;
    this.#move(this.run.clicks.t_ms[click], click, true);
  }

  /** @param {number} by */
  step(by) {
    const justClicked = this.ms <= Math.max(this.run.total("t_ms", this.clicks), this.run.start_ms);
    if (by > 0 && this.clicks === this.run.clickCount) this.seek(Infinity);
    else this.toClick(this.clicks + (by < 0 && !justClicked ? 0 : by));
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.#endExcerpt();
    this.speed = speed;
    this.changed();
  }

  play() {
    if (this.playing) return;
    if (this.ms >= this.run.end_ms) this.seek(-Infinity);
    this.playing = true;
    /** @type {number | undefined} */
    let before;
    /** @param {number} now */
    const tick = (now) => {
      // A hidden tab gets no frames, and should not skip what it missed.
      const passed = Math.min(now - (before ?? now), 250);
      const end = Math.min(this.#excerpt?.end ?? Infinity, this.run.end_ms);
      before = now;
      this.#frame = requestAnimationFrame(tick);
      this.#move(Math.min(this.ms + passed * this.speed, end));
      if (this.ms >= end) this.pause();
    };
    this.#frame = requestAnimationFrame(tick);
    this.changed();
  }

  /**
   * Play one stretch at the slowest speed, then stop and go back to the speed before.
   * @type {(start: number, end: number) => void}
   */
  playSlowly(start, end) {
    this.seek(start);
    this.#excerpt = { end, speed: this.speed };
    this.speed = SPEEDS[0];
    this.play();
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#endExcerpt();
    this.playing = false;
    this.changed();
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  /** @type {(ms: number, clicks?: number, beforeClick?: boolean) => void} */
  #move(ms, clicks, beforeClick = false) {
    this.beforeClick = beforeClick;
    this.ms = Math.max(this.run.start_ms, Math.min(ms, this.run.end_ms));
    this.clicks = clicks ?? this.run.clicksAt(this.ms);
    this.changed();
  }

  #endExcerpt() {
    if (this.#excerpt) this.speed = this.#excerpt.speed;
    this.#excerpt = null;
  }
}
