// Draws the server's figures with plotly, in the page's colours, and opens what a click or Enter chooses.

import { colour, onThemeChange } from "./palette.js";

/** @typedef {{x: (number | string | null)[], y: number[], hovertext?: string[], customdata?: (string | null)[]}} Trace */
/** @typedef {{data: Trace[], layout: Record<string, any>}} Figure */
/** @typedef {{x: number, y: number, text: string, link: string}} Stop */
/** @typedef {HTMLElement & {layout: Record<string, any>, on: (name: string, heard: (event: any) => void) => void}} Plot */

const { Plotly } = /** @type {any} */ (window);
const CONFIG = { displayModeBar: false, showTips: false, responsive: true, doubleClick: "reset" };
/** @type {Record<string, number>} */
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1, Home: -Infinity, End: Infinity };
/** @type {Record<string, number>} */
const PAGES = { PageDown: 1, PageUp: -1 };
/** @type {Record<string, number>} */
const ZOOMS = { "+": 0.5, "=": 0.5, "-": 2 };

/** Plotly would shift a number to the browser's time zone, and takes text as it is. @param {number} ms */
const wallClock = (ms) => new Date(ms).toISOString().slice(0, -1);

/** @param {string} json @returns {Figure} */
function themed(json) {
  const { data, layout } = JSON.parse(json.replace(/"--([a-z-]+)"/g, (_, name) => JSON.stringify(colour(name))));
  const line = colour("line");
  const axis = { automargin: true, zeroline: false, gridcolor: line, linecolor: line };
  for (const trace of /** @type {Trace[]} */ (data)) {
    if (trace.hovertext) Object.assign(trace, { hoverinfo: "text" });
    if (layout.xaxis.type === "date") trace.x = trace.x.map((ms) => (ms === null ? null : wallClock(Number(ms))));
  }
  const frame = {
    xaxis: { ...axis, showgrid: false, showline: true, ...layout.xaxis },
    yaxis: { ...axis, ...layout.yaxis },
    font: { family: getComputedStyle(document.body).fontFamily, color: colour("quiet") },
    hoverlabel: { bgcolor: colour("ink"), bordercolor: colour("ink"), font: { color: colour("card") } },
    legend: { orientation: "h", traceorder: "normal", itemsizing: "constant", x: 0, y: 1.01, yanchor: "bottom" },
    margin: { l: 48, r: 12, t: 10, b: 30 },
    paper_bgcolor: colour("card"),
    plot_bgcolor: colour("card"),
    hovermode: "closest",
    autosize: true,
  };
  return { data, layout: { ...layout, ...frame } };
}

/** Those that open something, each once, in reading order. @param {Figure} figure @returns {Stop[]} */
function pointsOf({ data, layout }) {
  const points = data.flatMap(({ x, y, hovertext, customdata }) =>
    (customdata ?? []).flatMap((link, n) =>
      link ? { x: Number(x[n]), y: y[n], text: hovertext?.[n] ?? "", link } : [],
    ),
  );
  const once = [...new Map(points.map((point) => [point.link, point])).values()];
  if (layout.meta === "by address") return once.sort((a, b) => a.link.localeCompare(b.link));
  return once.sort((a, b) => (layout.meta === "by row" ? a.y - b.y : 0) || a.x - b.x);
}

/** @param {HTMLElement} card */
function setUp(card) {
  const plot = /** @type {Plot} */ (card.querySelector(".graph"));
  const zoomOut = /** @type {HTMLElement} */ (card.querySelector("button"));
  const readout = /** @type {HTMLElement} */ (card.querySelector("output"));
  const json = card.querySelector("script")?.textContent ?? "";
  const figure = JSON.parse(json);
  plot.style.setProperty("--ticks", figure.layout.xaxis.tickvals?.length ?? 0);
  const dated = figure.layout.xaxis.type === "date";
  const place = (/** @type {number} */ x) => (dated ? wallClock(x) : x);
  const points = pointsOf(figure);
  let chosen = -1;
  /** @type {Promise<void> | undefined} */
  let started;

  function draw() {
    const { data, layout } = themed(json);
    const zoom = history.state?.[card.id];
    if (zoom) [layout.xaxis.range, layout.yaxis.range] = structuredClone(zoom);
    zoomOut.hidden = !zoom;
    return Plotly.react(plot, { data, layout, config: CONFIG });
  }

  /** It is kept in the browser's history, so that Back from a game finds it. @param {unknown[] | null} zoom */
  function keep(zoom) {
    history.replaceState({ ...history.state, [card.id]: zoom }, "");
    zoomOut.hidden = !zoom;
  }

  function drawAll() {
    keep(null);
    draw();
  }

  async function start() {
    await draw();
    plot.on("plotly_click", ({ points: [{ customdata }], event }) => {
      if (customdata && (event.ctrlKey || event.metaKey)) window.open(customdata);
      else if (customdata) location.assign(customdata);
    });
    plot.on("plotly_hover", ({ points: [point] }) => plot.classList.toggle("on-a-link", !!point.customdata));
    plot.on("plotly_unhover", () => plot.classList.remove("on-a-link"));
    plot.on("plotly_relayout", (changes) => {
      const { xaxis, yaxis } = plot.layout;
      if (Object.keys(changes).some((key) => key.includes(".range"))) keep([xaxis.range, yaxis.range]);
    });
    plot.on("plotly_doubleclick", () => setTimeout(drawAll));
    onThemeChange(draw);
    card.dataset.drawn = "";
  }

  /** @returns {number[]} */
  const shown = () =>
    plot.layout.xaxis.range.map((/** @type {string} */ end) => (dated ? Date.parse(inFull(end)) : end));

  /** @type {(middle: number, width: number) => object} */
  const around = (middle, width) => ({ "xaxis.range": [place(middle - width / 2), place(middle + width / 2)] });

  /** @param {number} step */
  function move(step) {
    const from = chosen >= 0 ? chosen : step > 0 ? -1 : points.length;
    chosen = Math.max(0, Math.min(points.length - 1, from + step));
    const { x, y, text } = points[chosen];
    const [left, right] = shown();
    const [low, high] = [...plot.layout.yaxis.range].sort((a, b) => a - b);
    const ink = colour("ink");
    const look = { bgcolor: ink, arrowcolor: ink, font: { color: colour("card") }, ax: 0 };
    const note = { ...look, x: place(x), y: Math.max(low, Math.min(high, y)), text, ay: -45 };
    Plotly.relayout(plot, { annotations: [note], ...(x < left || x > right ? around(x, right - left) : {}) });
    const plain = new DOMParser().parseFromString(text.replaceAll("<br>", " · "), "text/html");
    readout.textContent = plain.body.textContent;
  }

  plot.addEventListener("keydown", async (event) => {
    const { key } = event;
    const step = STEPS[key] ?? PAGES[key] * Math.ceil(points.length / 20);
    if (event.ctrlKey || event.metaKey || event.altKey || !points.length) return;
    if (step) event.preventDefault();
    await ready();
    const [left, right] = shown();
    if (step) move(step);
    else if (key === "Enter" && chosen >= 0) location.assign(points[chosen].link);
    else if (key === "Escape") drawAll();
    else if (key in ZOOMS) {
      Plotly.relayout(plot, around(points[chosen]?.x ?? (left + right) / 2, (right - left) * ZOOMS[key]));
    }
  });
  zoomOut.addEventListener("click", () => {
    drawAll();
    plot.focus();
  });

  function ready() {
    started ??= start();
    return started;
  }

  // Thousands of dots take a moment, so a chart is drawn only when it comes near.
  new IntersectionObserver((seen) => seen.some((one) => one.isIntersecting) && ready(), {
    rootMargin: "300px",
  }).observe(card);
}

/** Plotly leaves off the end of a moment where it is zero. @param {string} moment */
function inFull(moment) {
  const [day, time = "00:00"] = moment.split(/[ T]/);
  return `${day}T${time.slice(0, 12)}Z`;
}

for (const card of document.querySelectorAll(".chart:has(.graph)")) if (card instanceof HTMLElement) setUp(card);
