// The page's line to the engine.

import { byId } from "./dom.js";
import { _ } from "./language.js";

const TOO_LARGE = 1009;

/** @typedef {{ [Reply in Server.Reply as Reply["op"]]?: (message: Reply) => void }} Handlers */

/**
 * Call `handlers[op]` with each message. Returns a function that sends one.
 * @param {Handlers & { open(): void, closed(): void }} handlers
 * @param {string} stopped What to say when the server goes away.
 * @returns {(message: Server.Message) => void}
 */
export function connect(handlers, stopped) {
  const { socket: path } = /** @type {HTMLElement} */ (document.querySelector("[data-socket]")).dataset;
  const socket = new WebSocket(`ws://${location.host}${path}`);
  let reason = stopped;
  socket.onopen = () => handlers.open();
  socket.onmessage = ({ data }) => {
    /** @type {Server.Reply} */
    const reply = JSON.parse(data);
    if (reply.op === "error") reason = _("This page has stopped working. {reason}", { reason: reply.message });
    else handlers[reply.op]?.(/** @type {never} */ (reply)); // tsc cannot see that both have the same `op`
  };
  socket.onclose = ({ code }) => {
    if (code === TOO_LARGE) reason = _("This page sent too much data at once. Reload the page.");
    handlers.closed();
    Object.assign(byId("gone"), { textContent: reason, hidden: false });
  };
  // What the page shows must be what the engine has. So it never comes back as the browser kept it.
  window.addEventListener("pagehide", () => {
    socket.onclose = null;
    socket.close();
  });
  window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  for (const field of document.querySelectorAll("input, select")) field.setAttribute("autocomplete", "off");
  return (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
}
