// The choices above the board. The lasting ones are remembered for the next time.

import { byId, element } from "./dom.js";

const KEPT = ["size", "cell", "left_chord", "question_marks"];
const MOST_3BV = 65025;

export class Settings {
  constructor({ levels, chosen, mostFileBytes }, { onChange, onCellSize, onProblem }) {
    this.values = {
      size: levels.at(-1)[1], cell: 24, left_chord: false, question_marks: false,
      board: "dealt", no_guess: false, seed: "", bbbv: null, text: "", file: "", ...remembered(), ...chosen,
    };
    const change = (values) => {
      Object.assign(this.values, values);
      this.#keep();
      onChange();
    };
    const dealt = { board: "dealt", text: "", file: "" };
    this.levels = levels.map(([title, size]) => [size, element("button", { onclick: () => change({ size, ...dealt }) }, title)]);
    byId("levels").append(...this.levels.map(([, button]) => button));
    for (const id of ["width", "height", "mines"]) {
      byId(id).onchange = () => change({ size: ["width", "height", "mines"].map((key) => whole(key, 0)), ...dealt });
    }
    for (const id of ["least", "most"]) {
      byId(id).onchange = () => {
        const given = byId("least").value || byId("most").value;
        change({ bbbv: given ? [whole("least", 1), whole("most", MOST_3BV)] : null, ...dealt });
      };
    }
    for (const id of ["left_chord", "question_marks"]) byId(id).onchange = () => change({ [id]: byId(id).checked });
    byId("no_guess").onchange = () => change({ no_guess: byId("no_guess").checked, ...dealt });
    byId("seed").onchange = () => change({ seed: byId("seed").value.trim(), ...dealt });
    byId("text").onchange = () => {
      const text = byId("text").value.trim();
      change(text ? { board: "text", text, file: "" } : dealt);
    };
    byId("file").onchange = () => {
      const [file] = byId("file").files, reader = new FileReader();
      if (file?.size > mostFileBytes) return onProblem("That file is too large for the page. Use: speedstats play --board FILE");
      reader.onload = () => change({ board: "file", text: "", file: reader.result.split(",")[1] ?? "" });
      if (file) reader.readAsDataURL(file);
    };
    byId("cell").oninput = () => {
      this.values.cell = Number(byId("cell").value);
      this.#keep();
      onCellSize();
    };
    byId("more").onclick = () => {
      byId("options").hidden = !byId("options").hidden;
      byId("more").ariaExpanded = !byId("options").hidden;
    };
    this.#show();
  }

  /** What to ask the server for. */
  request() {
    const { cell, ...request } = this.values;
    return request;
  }

  #keep() {
    // A cookie, because storage belongs to one port and the port changes with every start.
    const kept = encodeURIComponent(JSON.stringify(Object.fromEntries(KEPT.map((key) => [key, this.values[key]]))));
    document.cookie = `speedstats=${kept}; max-age=31536000; SameSite=Strict`;
    this.#show();
  }

  #show() {
    const { size, bbbv, board } = this.values;
    for (const [level, button] of this.levels) button.ariaPressed = board === "dealt" && `${level}` === `${size}`;
    ["width", "height", "mines"].forEach((id, index) => { byId(id).value = size[index]; });
    byId("least").value = bbbv?.[0] ?? "";
    byId("most").value = bbbv && bbbv[1] < MOST_3BV ? bbbv[1] : "";
    for (const id of ["seed", "text", "cell"]) byId(id).value = this.values[id];
    for (const id of ["left_chord", "question_marks"]) byId(id).checked = this.values[id];
    byId("no_guess").checked = this.values.no_guess && board === "dealt";
    if (board !== "file") byId("file").value = "";
  }
}

function whole(id, otherwise) {
  return byId(id).value === "" ? otherwise : Math.min(Math.max(Math.trunc(byId(id).value), 0), MOST_3BV);
}

/** The kept settings. Any program on this computer can set the cookie, so only sound values are taken. */
export function remembered() {
  try {
    const { size, cell, left_chord, question_marks } = JSON.parse(decodeURIComponent(document.cookie.match(/\bspeedstats=([^;]*)/)[1]));
    const sound = size.length === 3 && [...size, cell].every((n) => Number.isInteger(n) && n >= 0 && n <= MOST_3BV);
    return sound ? { size, cell, left_chord: !!left_chord, question_marks: !!question_marks } : {};
  } catch {
    return {};
  }
}
