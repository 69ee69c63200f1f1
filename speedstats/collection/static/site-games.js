// Ticking games. Each list has its own ticks, which outlast a change of page or order, and Back.

import { byId, element, found, input, isIn } from "./dom.js";
import { _, ngettext } from "./language.js";

// The stamp's first word tells the simulated career from the user's own.
const KEY = `ticked ${byId("main").dataset.stamp?.split(" ")[0]} ${document.getElementById("games")?.dataset.list}`;

/** Whether each ticked game has a replay, in the order of ticking. @type {Map<string, boolean>} */
let ticked = new Map();
const boxes = () =>
  [...document.querySelectorAll("#games tbody input")].filter((box) => box instanceof HTMLInputElement);

function show() {
  sessionStorage.setItem(KEY, JSON.stringify([...ticked]));
  if (!document.getElementById("games")) return;
  const n = ticked.size,
    replays = [...ticked.values()].filter(Boolean).length;
  for (const box of boxes()) Object.assign(box, { checked: ticked.has(box.value), name: "" });
  input("all").checked = boxes().every((box) => box.checked);
  for (const field of document.querySelectorAll(":is(#games, #give) > [name=id]")) field.remove();
  for (const form of ["games", "give"])
    byId(form).append(...[...ticked.keys()].map((value) => element("input", { type: "hidden", name: "id", value })));
  byId("selected").textContent = n
    ? ngettext("{n} game is ticked.", "{n} games are ticked.", n)
    : _("Tick games to use these buttons.");
  byId("unselect").hidden = !n;
  byId("actions").classList.toggle("has-selection", n > 0);
  const usable = { compare: n === 2, race: n === 2 && replays === 2, "export-replays": replays };
  for (const [id, can] of Object.entries({ ...usable, export: n, claim: n, "give-away": n, remove: n }))
    found(id, HTMLButtonElement).disabled = !can;
}

/** @type {(box: HTMLInputElement, on: boolean) => void} */
function tick(box, on) {
  if (on) ticked.set(box.value, "replay" in box.dataset);
  else ticked.delete(box.value);
}

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.type === "checkbox")) return;
  for (const box of target.id === "all" ? boxes() : [target]) tick(box, target.checked);
  show();
});

document.addEventListener("click", (event) => {
  if (isIn(event, "#unselect")) {
    ticked.clear();
    show();
    input("all").focus();
  } else if (isIn(event, "#games td:not(:first-child)") && !isIn(event, "a") && getSelection()?.isCollapsed) {
    /** @type {Element} */ (event.target).closest("tr")?.querySelector("a")?.click();
  }
});

// These can take games out of any list, and a tick must never be on a game that is not in its list.
document.addEventListener("submit", ({ submitter }) => {
  if (!submitter?.matches("#remove, [name=to]")) return;
  for (const key of Object.keys(sessionStorage)) if (key.startsWith("ticked ")) sessionStorage.removeItem(key);
});

function recall() {
  ticked = new Map(JSON.parse(sessionStorage.getItem(KEY) ?? "[]"));
  show();
}

document.addEventListener("redrawn", show);
addEventListener("pageshow", recall);
recall();
