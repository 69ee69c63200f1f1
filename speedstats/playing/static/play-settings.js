// The choices above the board. The lasting ones are remembered for the next time.

import { byId, element, found, input } from "./dom.js";
import { _ } from "./language.js";

/** @typedef {Required<Omit<Server.NewGame, "op">> & { cell: number }} Values */

const SWITCHES = /** @type {const} */ (["left_chord", "question_marks"]);
const MOST_3BV = 65025;

export class Settings {
  /** The last size that could be dealt. @type {Values["size"]} */
  #goodSize;

  /**
   * @param {Server.PlayData} data
   * @param {{ onChange(): void, onCellSize(): void, onProblem(text: string): void }} listeners
   */
  constructor({ levels, ways, chosen, mostFileBytes }, { onChange, onCellSize, onProblem }) {
    const kept = remembered();
    this.#goodSize = kept.size ?? levels[levels.length - 1][1];
    /** @type {Values} */
    this.values = {
      size: this.#goodSize,
      cell: 24,
      left_chord: false,
      question_marks: false,
      board: "dealt",
      no_guess: false,
      way: ways[0][0],
      efficiency: 0,
      seed: "",
      bbbv: null,
      text: "",
      file: "",
      ...kept,
      ...chosen,
      ...(history.state?.kept ? kept : {}), // after a reload, the player's choices are newer than the command's
    };
    /** @param {Partial<Values>} values */
    const change = (values) => {
      Object.assign(this.values, values);
      this.#keep();
      this.#show();
      onChange();
    };
    /** @type {Partial<Values>} */
    const dealt = { board: "dealt", text: "", file: "" };
    this.levels = levels.map(([title, size]) => ({
      size,
      button: element("button", { onclick: () => change({ size, ...dealt }) }, title),
    }));
    byId("levels").append(...this.levels.map(({ button }) => button));
    for (const id of ["width", "height", "mines"]) {
      byId(id).onchange = () => change({ size: [whole("width", 0), whole("height", 0), whole("mines", 0)], ...dealt });
    }
    for (const id of ["least", "most"]) {
      byId(id).onchange = () => {
        const given = input("least").value || input("most").value;
        change({ bbbv: given ? [whole("least", 1), whole("most", MOST_3BV)] : null, ...dealt });
      };
    }
    for (const id of SWITCHES) byId(id).onchange = () => change({ [id]: input(id).checked });
    byId("no_guess").onchange = () => change({ no_guess: input("no_guess").checked, ...dealt });
    const way = found("way", HTMLSelectElement);
    way.append(...ways.map(([value, name]) => element("option", { value }, name)));
    way.value = this.values.way;
    way.onchange = () => change({ way: way.value });
    byId("efficiency").onchange = () => change({ efficiency: whole("efficiency", 0), ...dealt });
    byId("seed").onchange = () => change({ seed: input("seed").value.trim(), ...dealt });
    byId("text").onchange = () => {
      const text = input("text").value.trim();
      change(text ? { board: "text", text, file: "" } : dealt);
    };
    byId("file").onchange = () => {
      const file = input("file").files?.[0],
        reader = new FileReader();
      if (!file) return;
      if (file.size > mostFileBytes)
        return onProblem(_("This file is too large. Choose a board file, or a smaller replay."));
      reader.onload = () => change({ board: "file", text: "", file: `${reader.result}`.split(",")[1] ?? "" });
      reader.readAsDataURL(file);
    };
    byId("cell").oninput = () => {
      this.values.cell = Number(input("cell").value);
      this.#keep();
      onCellSize();
    };
    byId("more").onclick = () => this.open(byId("more").ariaExpanded !== "true");
    this.#show();
  }

  open(shown = true) {
    byId("options").hidden = !shown;
    byId("more").ariaExpanded = `${shown}`;
  }

  /** A board of this size was dealt, so it is worth remembering. @param {Values["size"]} size */
  accept(size) {
    this.#goodSize = size;
    this.#keep();
  }

  /** What to ask the server for. */
  request() {
    const { cell, ...request } = this.values;
    return request;
  }

  #keep() {
    const { cell, left_chord, question_marks } = this.values;
    const kept = encodeURIComponent(JSON.stringify({ size: this.#goodSize, cell, left_chord, question_marks }));
    // biome-ignore lint/suspicious/noDocumentCookie: storage belongs to one port, and ours changes with every start
    document.cookie = `speedstats=${kept}; max-age=31536000; SameSite=Strict`;
    if (!history.state?.kept) history.replaceState({ kept: true }, "");
  }

  #show() {
    const { size, bbbv, board, seed, text, cell } = this.values;
    for (const level of this.levels)
      level.button.ariaPressed = String(board === "dealt" && `${level.size}` === `${size}`);
    const [width, height, mines] = size;
    const [least, most] = [bbbv?.[0] ?? "", bbbv && bbbv[1] < MOST_3BV ? bbbv[1] : ""];
    for (const [id, value] of Object.entries({ width, height, mines, least, most, seed, text, cell }))
      input(id).value = `${value}`;
    for (const id of SWITCHES) input(id).checked = this.values[id];
    input("no_guess").checked = this.values.no_guess && board === "dealt";
    input("efficiency").value = `${this.values.efficiency || ""}`;
    byId("allowing").hidden = this.values.way !== "efficiency";
    if (board !== "file") input("file").value = "";
  }
}

/** @type {(id: string, otherwise: number) => number} */
function whole(id, otherwise) {
  return input(id).value === "" ? otherwise : Math.min(Math.max(Math.trunc(Number(input(id).value)), 0), MOST_3BV);
}

/**
 * The kept settings. Any program on this computer can set the cookie, so only sound values are taken.
 * @returns {Partial<Values>}
 */
export function remembered() {
  try {
    const kept = document.cookie.match(/\bspeedstats=([^;]*)/)?.[1] ?? "";
    const { size, cell, left_chord, question_marks } = JSON.parse(decodeURIComponent(kept));
    const sound = size.length === 3 && [...size, cell].every((n) => Number.isInteger(n) && n >= 0 && n <= MOST_3BV);
    return sound ? { size, cell, left_chord: !!left_chord, question_marks: !!question_marks } : {};
  } catch {
    return {};
  }
}
