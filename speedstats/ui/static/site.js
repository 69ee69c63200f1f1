// What every page of the app does: notice that the library has changed, or that the app has quit.

import { byId, isIn } from "./dom.js";

const PULSE_MS = 1500;
const WAITING_MS = 400;

/** @param {Document} page */
const scriptsOf = (page) => [...page.scripts].map((script) => script.getAttribute("src"));

/** @param {Element} field */
const isEdited = (field) =>
  field instanceof HTMLSelectElement
    ? field.selectedIndex !==
      Math.max(
        [...field.options].findIndex((option) => option.defaultSelected),
        0,
      )
    : field instanceof HTMLInputElement && field.value !== field.defaultValue;

/** Drawing again would lose what is typed, or the files that are being chosen or sent. */
const isAsking = () =>
  document.querySelector(":popover-open, [data-choosing], [data-sending]") ||
  [...document.querySelectorAll("main :is(input[type=text], select)")].some(isEdited);

/** Draw the page again as the server now has it. Scripts can listen for "redrawn". */
async function redraw() {
  const response = await fetch(location.href);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (isAsking()) return;
  const fresh = page.getElementById("main");
  const wasWaiting = document.querySelector('[data-waiting="reload"]');
  // A finished page has scripts of its own, which only a real load runs.
  if (!fresh || (wasWaiting && !fresh.querySelector('[data-waiting="reload"]'))) return location.reload();
  if (scriptsOf(page).some((source) => !scriptsOf(document).includes(source))) return location.reload();
  const focused = document.activeElement?.id;
  byId("main").replaceWith(fresh);
  if (focused) document.getElementById(focused)?.focus();
  document.dispatchEvent(new Event("redrawn"));
}

async function beat() {
  const { live, stamp } = byId("main").dataset;
  try {
    const response = await fetch("/pulse");
    const changed = live !== undefined && (await response.text()) !== stamp;
    byId("app-gone").hidden = response.ok;
    if (response.ok && !isAsking() && (changed || document.querySelector("[data-waiting]"))) await redraw();
  } catch {
    byId("app-gone").hidden = false;
  }
  setTimeout(beat, document.querySelector("[data-waiting]") ? WAITING_MS : PULSE_MS);
}

// A page with a WebSocket learns from it that the app has quit, and a game is best left in peace.
if (!document.querySelector("[data-socket]")) setTimeout(beat, WAITING_MS);

// After Back, a browser shows the filters as they were last typed, and not those of this address.
addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll("form.filters")) /** @type {HTMLFormElement} */ (form).reset();
});

document.addEventListener("click", (event) => isIn(event, "[data-back]") && history.back());
