// Building the page. Text only ever goes in as text, so a name cannot become markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** The data that the server put in the page. */
export const pageData = () => JSON.parse(byId("data").textContent);

/** Fill a <dl class="summary"> from [label, figure, details] lines. */
export function showSummary(list, lines) {
  list.replaceChildren(...lines.flatMap(([label, figure, details]) => [
    element("dt", {}, label),
    element("dd", {}, element("b", {}, figure), figure && details ? " " : "", element("span", { className: "quiet" }, details)),
  ]));
}

/** Call back when the page is zoomed or moved to a screen with other pixels. */
export function onPixelRatioChange(callback) {
  const changed = () => { callback(); onPixelRatioChange(callback); };
  matchMedia(`(resolution: ${window.devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
}
