// The page's line to the engine.

import { byId } from "./dom.js";

const TOO_LARGE = 1009;

/** Call `handlers[op]` with each message. Returns a function that sends one. */
export function connect(handlers, stopped = "speedstats has stopped. Finished games are stored. Start it again to go on.") {
  const socket = new WebSocket(`ws://${location.host}/ws${location.search}`);
  let reason = stopped;
  socket.onopen = () => handlers.open();
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.op === "error") reason = `speedstats ended this connection: ${message.message}.`;
    else handlers[message.op]?.(message);
  };
  socket.onclose = ({ code }) => {
    if (code === TOO_LARGE) reason = "speedstats ended this connection: a message was too large. Reload the page.";
    handlers.closed();
    Object.assign(byId("gone"), { textContent: reason, hidden: false });
  };
  return (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
}
