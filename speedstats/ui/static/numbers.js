// Numbers as they are shown, the same as in ui/numbers.py.

const UNKNOWN = "-";

/** A half rounds up. @param {number | null} value */
export function number(value, decimals = 2) {
  if (value === null || !Number.isFinite(value)) return UNKNOWN;
  // Twelve digits forget that a float holds 0.725 as 0.72499...
  const units = Math.round(Number(Math.abs(value * 10 ** decimals).toPrecision(12)));
  const rounded = (Math.sign(value) * units) / 10 ** decimals || 0; // never -0
  return rounded.toLocaleString("en-US", { minimumFractionDigits: decimals });
}

/** A running clock, whose width must not change. @type {(time: number | null, decimals: number) => string} */
export const clock = (time, decimals) => number(time, decimals).replaceAll(",", "");

/** Two decimals, or three where the recording has them. @param {number | null} time */
export const seconds = (time) => clock(time, 3).replace(/0$/, "");

/** @param {number | null} share */
export const percent = (share) => (share !== null && Number.isFinite(share) ? `${number(100 * share, 0)}%` : UNKNOWN);
