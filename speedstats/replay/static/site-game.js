// A game's page: its keys are the viewer's, and a time in the review takes the viewer there.

import { found } from "./dom.js";
import { onKey } from "./shortcuts.js";

const viewer = found("viewer", HTMLIFrameElement);
onKey(({ key, code, shiftKey }) => {
  const passedOn = new KeyboardEvent("keydown", { key, code, shiftKey, cancelable: true });
  return viewer.contentWindow?.dispatchEvent(passedOn) === false;
});

for (const link of document.querySelectorAll("a[data-at]")) {
  if (!(link instanceof HTMLAnchorElement)) continue;
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.replaceState(null, "", link.href);
    viewer.contentWindow?.postMessage({ at_s: Number(link.dataset.at) }, location.origin);
    viewer.scrollIntoView({ block: "start" });
  });
}
