// An import's progress. Only the figures change, so that Cancel stays under the pointer.

import { found, setText } from "./dom.js";

const EVERY_MS = 300;

async function follow() {
  try {
    const response = await fetch(`${location.pathname}/progress`);
    const { finished, share, text } = response.ok ? await response.json() : { finished: true, share: null, text: "" };
    if (finished) return location.reload();
    const bar = found("import-progress", HTMLProgressElement);
    if (share === null) bar.removeAttribute("value");
    else bar.value = share;
    setText("import-state", text);
  } catch {
    // site.js says that the app has quit.
  }
  setTimeout(follow, EVERY_MS);
}

follow();
