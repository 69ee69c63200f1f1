// Ticking games. The ticks outlast a change of page or filter, so that any two games can meet.

import { byId, element, found, input, isIn } from "./dom.js";
import { _, ngettext } from "./language.js";

const KEY = `ticked ${byId("main").dataset.stamp?.split(" ")[0]}`; // the simulated career has ticks of its own

/** Whether each ticked game has a replay, in the order of ticking. @type {Map<string, boolean>} */
const ticked = new Map(JSON.parse(sessionStorage.getItem(KEY) ?? "[]"));
for (const removed of document.querySelectorAll(".notice [name=id]"))
  ticked.delete(removed.getAttribute("value") ?? "");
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

// The form keeps its fields, but the next page starts with no ticks. An export stays on this page.
document.addEventListener("submit", ({ submitter }) => {
  if (submitter?.matches("#compare, #race, #remove, [name=to]")) sessionStorage.removeItem(KEY);
});
document.addEventListener("redrawn", show);
addEventListener("pageshow", show);
show();
