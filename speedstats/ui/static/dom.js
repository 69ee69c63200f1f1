// Building the page. Text only ever goes in as text, so a name cannot become markup.

/** @type {<T extends Element>(id: string, kind: new () => T) => T} */
export function found(id, kind) {
  const node = document.getElementById(id);
  if (node instanceof kind) return node;
  throw new TypeError(`#${id} is no ${kind.name}`);
}

/** @param {string} id */
export const byId = (id) => found(id, HTMLElement);

/** @param {string} id */
export const input = (id) => found(id, HTMLInputElement);

/** @type {(canvas: HTMLCanvasElement, settings?: CanvasRenderingContext2DSettings) => Pen} */
export const penOf = (canvas, settings) => /** @type {Pen} */ (canvas.getContext("2d", settings));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** What the server put in the page. @param {"data" | "catalogue"} id */
export const jsonIn = (id) => JSON.parse(byId(id).textContent);

/** @type {(id: string, text: string | number) => void} */
export function setText(id, text) {
  const node = byId(id);
  if (node.textContent !== `${text}`) node.textContent = `${text}`;
}

/** Let go of the focus, or Space would also press the button that was clicked last. */
export function blur() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/** @type {(event: Event, selector: string) => boolean} */
export const isIn = ({ target }, selector) => target instanceof Element && target.closest(selector) !== null;

/** Fill a <dl class="summary">. @type {(list: HTMLElement, lines: [label: string, figure: string, details: string][]) => void} */
export function showSummary(list, lines) {
  list.replaceChildren(
    ...lines.flatMap(([label, figure, details]) => [
      element("dt", {}, label),
      element(
        "dd",
        {},
        element("b", {}, figure),
        figure && details ? " " : "",
        element("span", { className: "quiet" }, details),
      ),
    ]),
  );
}

/** Call back when the page is zoomed or moved to a screen with other pixels. @param {() => void} callback */
export function onPixelRatioChange(callback) {
  const changed = () => {
    callback();
    onPixelRatioChange(callback);
  };
  matchMedia(`(resolution: ${window.devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
}
