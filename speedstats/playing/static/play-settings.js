// The choices above the board. All are kept with the page's entry in the history, and the lasting ones for the next time.

import { byId, element, found, input } from "./dom.js";
import { _ } from "./language.js";

/** @typedef {Required<Omit<Server.NewGame, "op">> & { cell: number, fileName: string }} Values */

const SWITCHES = /** @type {const} */ (["left_chord", "question_marks"]);
const SIDES = ["width", "height", "mines"];
const MOST_3BV = 65025;
/** @type {Pick<Values, "board" | "text" | "file" | "fileName">} */
const DEALT = { board: "dealt", text: "", file: "", fileName: "" };
/** What narrows a deal, and so does nothing to a board that is given. */
const ANY_BOARD = { no_guess: false, efficiency: 0, seed: "", bbbv: null };

export class Settings {
  /** The last size that could be dealt. @type {Values["size"]} */
  #goodSize;
  /** That of the board in play, or of the one asked for. @type {Values["size"]} */
  #shownSize;

  /**
   * @param {Server.PlayData} data
   * @param {{ isPlaying(): boolean, onChange(): void, onCellSize(): void, onProblem(text: string): void }} page
   */
  constructor({ levels, ways, chosen, mostFileBytes }, { isPlaying, onChange, onCellSize, onProblem }) {
    const kept = remembered();
    /** @type {Partial<Values>} */
    const before = history.state?.choices ?? {};
    this.#goodSize = before.size ?? kept.size ?? levels[levels.length - 1][1];
    /** @type {Values} */
    this.values = {
      size: this.#goodSize,
      left_chord: false,
      question_marks: false,
      way: ways[0][0],
      ...DEALT,
      ...ANY_BOARD,
      ...kept,
      ...chosen,
      ...before, // after Back or a reload, the player's choices are newer than the command's
      cell: kept.cell ?? 24,
    };
    this.#shownSize = this.values.size;
    /** @param {Partial<Values>} values */
    const apply = (values) => {
      Object.assign(this.values, values);
      if (this.values.board === "dealt") this.#shownSize = this.values.size;
      this.#keep();
      this.#show();
      onChange();
    };
    /** @param {Partial<Values>} values */
    const change = (values) => {
      if (!isPlaying() || confirm(_("This change ends the game that you are playing. Start a new game?")))
        apply(values);
      else this.#show();
    };
    // A level's button plainly starts a new game, as F2 does.
    this.levels = levels.map(([title, size]) => ({
      size,
      button: element("button", { onclick: () => apply({ size, ...DEALT }) }, title),
    }));
    byId("levels").append(...this.levels.map(({ button }) => button));
    for (const id of SIDES) {
      byId(id).onchange = () => change({ size: [whole("width", 0), whole("height", 0), whole("mines", 0)], ...DEALT });
    }
    for (const id of ["least", "most"]) {
      byId(id).onchange = () => {
        const given = input("least").value || input("most").value;
        change({ bbbv: given ? [whole("least", 1), whole("most", MOST_3BV)] : null, ...DEALT });
      };
    }
    for (const id of SWITCHES) byId(id).onchange = () => change({ [id]: input(id).checked });
    byId("no_guess").onchange = () => change({ no_guess: input("no_guess").checked, ...DEALT });
    const way = found("way", HTMLSelectElement);
    way.append(...ways.map(([value, name]) => element("option", { value }, name)));
    way.onchange = () => change({ way: way.value });
    byId("efficiency").onchange = () => change({ efficiency: whole("efficiency", 0), ...DEALT });
    byId("seed").onchange = () => change({ seed: input("seed").value.trim(), ...DEALT });
    byId("text").onchange = () => {
      const text = input("text").value.trim();
      change(text ? { ...DEALT, board: "text", text } : DEALT);
    };
    byId("file").onchange = () => {
      const file = input("file").files?.[0],
        reader = new FileReader();
      if (!file || file.size > mostFileBytes) {
        if (file) onProblem(_("This file is too large. Choose a board file, or a smaller replay."));
        return this.#show();
      }
      reader.onload = () =>
        change({ ...DEALT, board: "file", file: `${reader.result}`.split(",")[1] ?? "", fileName: file.name });
      reader.readAsDataURL(file);
    };
    byId("cell").oninput = () => {
      this.values.cell = Number(input("cell").value);
      this.#remember();
      onCellSize();
    };
    byId("more").onclick = () => this.#open(byId("more").ariaExpanded !== "true");
    window.addEventListener("popstate", () => this.#keep()); // the page's other entry, from gestures.js
    this.#show();
  }

  /**
   * This board is in play. If it has the size chosen, that size is worth remembering.
   * @type {(size: Values["size"], isChosen: boolean) => void}
   */
  dealt(size, isChosen) {
    if (isChosen) this.#goodSize = size;
    this.#keep();
    this.#light(size);
    if (`${size}` === `${this.#shownSize}`) return; // the player may be typing the next number
    this.#shownSize = size;
    this.#showSize();
  }

  refused() {
    this.#light(null);
    this.#open(true);
  }

  /** What to ask the server for. */
  request() {
    const { cell, fileName, ...request } = this.values;
    return request;
  }

  /** @param {boolean} shown */
  #open(shown) {
    byId("options").hidden = !shown;
    byId("more").ariaExpanded = `${shown}`;
  }

  #keep() {
    this.#remember();
    const choices = { ...this.values, size: this.#goodSize };
    // Browsers allow only so many of these in a short time, and a player may press F2 that fast.
    if (JSON.stringify(choices) !== JSON.stringify(history.state?.choices))
      history.replaceState({ ...history.state, choices }, "");
  }

  #remember() {
    const { cell, left_chord, question_marks } = this.values;
    const kept = encodeURIComponent(JSON.stringify({ size: this.#goodSize, cell, left_chord, question_marks }));
    // biome-ignore lint/suspicious/noDocumentCookie: storage belongs to one port, and ours changes with every start
    document.cookie = `speedstats=${kept}; max-age=31536000; SameSite=Strict`;
  }

  /** @param {Values["size"] | null} size */
  #light(size) {
    for (const level of this.levels) level.button.ariaPressed = String(`${level.size}` === `${size}`);
  }

  #showSize() {
    for (const [index, id] of SIDES.entries()) input(id).value = `${this.#shownSize[index]}`;
  }

  #show() {
    const { board, way, text, cell, fileName } = this.values;
    const { no_guess, efficiency, seed, bbbv } = board === "dealt" ? this.values : ANY_BOARD;
    this.#light(this.#shownSize);
    this.#showSize();
    const [least, most] = [bbbv?.[0] ?? "", bbbv && bbbv[1] < MOST_3BV ? bbbv[1] : ""];
    for (const [id, value] of Object.entries({ least, most, seed, text, cell, efficiency: efficiency || "" }))
      input(id).value = `${value}`;
    for (const id of SWITCHES) input(id).checked = this.values[id];
    input("no_guess").checked = no_guess;
    found("way", HTMLSelectElement).value = way;
    byId("allowing").hidden = way !== "efficiency";
    const named = new DataTransfer();
    if (fileName) named.items.add(new File([], fileName));
    input("file").files = named.files;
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
