// What the server points at, drawn over the board.

import { byId, element } from "./dom.js";

/** @param {Server.CellMark[]} marks */
export function showMarks(marks) {
  byId("marks").replaceChildren(
    ...marks.map(({ look, box, text }) => {
      const mark = element("div", { className: look }, text);
      ["left", "top", "width", "height"].forEach((side, index) => {
        mark.style.setProperty(side, `calc(var(--cell) * ${box[index]})`);
      });
      return mark;
    }),
  );
}
