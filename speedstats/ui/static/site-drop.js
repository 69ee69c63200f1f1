// Dropping or choosing files for a form[data-drop]: they are uploaded, and then the form is sent.

import { isIn } from "./dom.js";
import { _ } from "./language.js";

// A browser opens every file of a request at once, and may hold only so many open.
const BATCH_FILES = 200;
const BATCH_BYTES = 2 ** 24;
const RIVAL_TICK = "[type=checkbox][name=rival]";

/** @typedef {{ path: string, file: File | null }} Picked A file that cannot be opened is null. */

/** @type {AbortController | null} */
let underWay = null;

/** @type {(form: Element, selector: string) => HTMLInputElement} */
const part = (form, selector) => /** @type {HTMLInputElement} */ (form.querySelector(selector));

/** A drop anywhere on the page counts. @type {(event: Event) => HTMLFormElement | null} */
const formOf = ({ target }) =>
  (target instanceof Element ? target.closest("form[data-drop]") : null) ?? document.querySelector("form[data-drop]");

/** @type {(item: FileSystemEntry | File, signal: AbortSignal) => Promise<Picked[]>} */
async function filesOf(item, signal) {
  signal.throwIfAborted();
  if (item instanceof File) return [{ path: item.webkitRelativePath || item.name, file: item }];
  const path = item.fullPath.slice(1);
  if (item.isFile) {
    const source = /** @type {FileSystemFileEntry} */ (item);
    return [{ path, file: await new Promise((resolve) => source.file(resolve, () => resolve(null))) }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (item).createReader();
  /** @type {Picked[][]} */
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[] | null} */
    const some = await new Promise((resolve) => reader.readEntries(resolve, () => resolve(null)));
    if (!some) found.push([{ path, file: null }]);
    if (!some?.length) return found.flat();
    found.push((await Promise.all(some.map((inner) => filesOf(inner, signal)))).flat());
  }
}

/** @type {(picked: Picked[]) => Generator<Picked[]>} */
function* batches(picked) {
  let [start, bytes] = [0, 0];
  for (const [index, { file }] of picked.entries()) {
    bytes += file?.size ?? 0;
    if (index + 1 - start < BATCH_FILES && bytes < BATCH_BYTES && index + 1 < picked.length) continue;
    yield picked.slice(start, index + 1);
    [start, bytes] = [index + 1, 0];
  }
}

/** Each part is named for the time that its file was saved. @type {(batch: Picked[]) => Promise<FormData>} */
async function bodyOf(batch) {
  const body = new FormData();
  // One file that another program has locked would fail the whole request.
  const tried = await Promise.allSettled(batch.map(({ file }) => file?.slice(0, 1).arrayBuffer()));
  for (const [index, { path, file }] of batch.entries()) {
    if (file && tried[index].status === "fulfilled")
      body.append(`${file.lastModified}`, file, encodeURIComponent(path));
    else body.append("unreadable", new Blob([]), encodeURIComponent(path));
  }
  return body;
}

/** @type {(form: HTMLFormElement, text: string, isBad?: boolean) => void} */
function say(form, text, isBad = false) {
  part(form, "[data-said]").textContent = text;
  part(form, "[data-said]").classList.toggle("trouble", isBad);
}

/** @type {(form: HTMLFormElement, isBusy: boolean) => void} */
function showBusy(form, isBusy) {
  part(form, "[data-idle]").hidden = isBusy;
  part(form, "[data-busy]").hidden = !isBusy;
  part(form, "progress").removeAttribute("value");
  part(form, isBusy ? "[data-stop]" : "[data-idle] button").focus();
}

/** @type {(response: Response) => Promise<string>} */
const refusal = (response) => (response.status === 422 ? response.text() : Promise.reject(response));

/** Gives what went wrong, or "". @type {(form: HTMLFormElement, items: (FileSystemEntry | File)[], drop: string, signal: AbortSignal) => Promise<string>} */
async function upload(form, items, drop, signal) {
  say(form, _("Looking for the files"));
  const picked = (await Promise.all(items.map((item) => filesOf(item, signal)))).flat();
  if (!picked.length) return _("There are no files here. Choose another folder.");
  const bytes = picked.reduce((sum, { file }) => sum + (file?.size ?? 0), 0);
  const room = await fetch(`/uploads?files=${picked.length}&bytes=${bytes}`, { method: "POST", signal });
  if (!room.ok) return refusal(room);
  let done = 0;
  for (const batch of batches(picked)) {
    say(form, _("Copying the files: {done} of {total}", { done, total: picked.length }));
    const response = await fetch(`/uploads/${drop}`, { method: "POST", body: await bodyOf(batch), signal });
    if (!response.ok) return refusal(response);
    done += batch.length;
    part(form, "progress").setAttribute("value", `${done / picked.length}`);
  }
  return "";
}

/** @type {(form: HTMLFormElement, items: (FileSystemEntry | File)[]) => Promise<void>} */
async function send(form, items) {
  if (underWay) return;
  underWay = new AbortController();
  const { signal } = underWay;
  const drop = crypto.randomUUID();
  const discard = () => navigator.sendBeacon(`/uploads/${drop}/discard`);
  window.addEventListener("pagehide", discard);
  form.toggleAttribute("data-sending", true); // until the next page comes, as a redraw would take this form away
  showBusy(form, true);
  const problem = await upload(form, items, drop, signal).catch(() =>
    signal.aborted ? _("Cancelled. Nothing was added.") : _("The files could not be copied. Try again."),
  );
  underWay = null;
  window.removeEventListener("pagehide", discard);
  showBusy(form, false);
  say(form, problem, Boolean(problem) && !signal.aborted);
  if (problem) {
    form.removeAttribute("data-sending");
    discard();
    return;
  }
  window.addEventListener("pagehide", () => form.removeAttribute("data-sending"), { once: true });
  part(form, "[name=drop]").value = drop;
  form.submit();
}

// Leaving the page, as Quit does, would end the copying. So the browser asks first.
window.addEventListener("beforeunload", (event) => underWay && event.preventDefault());

document.addEventListener("click", (event) => {
  const [form, button] = [formOf(event), event.target];
  if (!form || !(button instanceof HTMLButtonElement)) return;
  if (button.dataset.choose) {
    form.toggleAttribute("data-choosing", true);
    part(form, `[data-pick=${button.dataset.choose}]`).click();
  }
  if ("stop" in button.dataset) underWay?.abort();
  if ("close" in button.dataset) say(form, "");
});

document.addEventListener("change", (event) => {
  const [form, input] = [formOf(event), event.target];
  if (!form || !(input instanceof HTMLInputElement) || !input.dataset.pick) return;
  form.removeAttribute("data-choosing");
  send(form, Array.from(input.files ?? []));
  input.value = ""; // so that the same files can be chosen again
});

document.addEventListener("cancel", (event) => formOf(event)?.removeAttribute("data-choosing"));

// One tick counts for both ways of adding games.
document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.matches(RIVAL_TICK))) return;
  for (const tick of document.querySelectorAll(RIVAL_TICK)) Object.assign(tick, { checked: target.checked });
});

/** @param {DragEvent} event */
function dragged(event) {
  const form = formOf(event);
  if (!form || !event.dataTransfer?.types.includes("Files") || isIn(event, "input[type=file]")) return;
  event.preventDefault();
  form.classList.toggle("over", event.type === "dragover" || Boolean(event.relatedTarget));
  if (event.type !== "drop") return;
  const items = Array.from(event.dataTransfer.items).filter((item) => item.kind === "file");
  send(
    form,
    items.flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []),
  );
}

document.addEventListener("dragover", dragged);
document.addEventListener("dragleave", dragged);
document.addEventListener("drop", dragged);
