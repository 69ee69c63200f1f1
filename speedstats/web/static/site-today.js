// The coach takes longer than the rest of Today, so its card is filled in when it is ready.

const ASK_EVERY_MS = 500;

async function ask() {
  const waiting = document.querySelector("[data-later]");
  if (waiting instanceof HTMLElement && waiting.dataset.later) {
    // If the app has quit, site.js says so.
    const response = await fetch(waiting.dataset.later).catch(() => null);
    if (response) {
      const answer = new DOMParser().parseFromString(await response.text(), "text/html");
      const card = answer.getElementById("main") ?? answer.body; // an error comes as a whole page
      waiting.parentElement?.replaceChildren(...card.childNodes);
    }
  }
  setTimeout(ask, ASK_EVERY_MS);
}

ask();
