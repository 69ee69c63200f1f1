// A game's splits. They can take long to work out, so the page asks for them after the replay has loaded.

import { byId } from "./dom.js";

const ASK_EVERY_MS = 500;

async function ask() {
  const card = byId("splits");
  const response = await fetch(card.dataset.from ?? "").catch(() => null);
  if (!response || response.status === 204) return card.remove();
  const part = new DOMParser().parseFromString(await response.text(), "text/html");
  card.replaceChildren(...(part.querySelector("main") ?? part.body).childNodes); // an error is a whole page
  card.hidden = false;
  if (response.status === 202) setTimeout(ask, ASK_EVERY_MS);
}

addEventListener("load", ask);
