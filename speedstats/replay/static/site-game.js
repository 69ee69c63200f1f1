// A game's page: a time in the review takes the viewer there, with no new page.

import { found } from "./dom.js";

const viewer = found("viewer", HTMLIFrameElement);
viewer.focus({ preventScroll: true }); // so that Space and the arrows work at once

for (const link of document.querySelectorAll("a[data-at]")) {
  if (!(link instanceof HTMLAnchorElement)) continue;
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.replaceState(null, "", link.href);
    viewer.contentWindow?.postMessage({ at_s: Number(link.dataset.at) }, location.origin);
    viewer.scrollIntoView({ block: "start" });
    viewer.focus({ preventScroll: true });
  });
}
