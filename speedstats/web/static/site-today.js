// The coach takes longer than the rest of Today, so its card is filled in when it is ready.

const ASK_EVERY_MS = 500;

/** The advice from before the latest game, which stays in view until there is newer. @type {Node[]} */
let earlier = [];

function keepAdvice() {
  const card = document.getElementById("practice");
  const waiting = card?.querySelector("[data-later]");
  if (!card) return;
  if (!waiting) earlier = [...card.childNodes];
  else if (earlier.length) card.replaceChildren(Object.assign(waiting, { hidden: true }), ...earlier);
}

async function ask() {
  const waiting = document.querySelector("[data-later]");
  if (waiting instanceof HTMLElement && waiting.dataset.later) {
    // If the app has quit, site.js says so.
    const text = await fetch(waiting.dataset.later)
      .then((response) => response.text())
      .catch(() => "");
    const answer = new DOMParser().parseFromString(text, "text/html");
    const card = answer.getElementById("main") ?? answer.body; // an error comes as a whole page
    if (text && !(waiting.hidden && card.querySelector("[data-later]"))) {
      waiting.parentElement?.replaceChildren(...card.childNodes);
      keepAdvice();
    }
  }
  setTimeout(ask, ASK_EVERY_MS);
}

document.addEventListener("redrawn", keepAdvice);
keepAdvice();
ask();
