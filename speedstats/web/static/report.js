// Each "Watch" of a report opens its viewer, which waits in a template and costs nothing until then.

const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog"));
const caption = /** @type {HTMLElement} */ (dialog.querySelector("p"));

for (const button of document.querySelectorAll(".watch")) {
  button.addEventListener("click", () => {
    const { content } = /** @type {HTMLTemplateElement} */ (button.nextElementSibling);
    const frame = /** @type {HTMLIFrameElement} */ (document.importNode(content, true).firstElementChild);
    frame.addEventListener("load", () => {
      frame.contentWindow?.addEventListener("keydown", ({ key }) => key === "Escape" && dialog.close());
      frame.focus();
    });
    caption.textContent = button.parentElement?.previousElementSibling?.textContent ?? "";
    dialog.append(frame);
    dialog.showModal();
  });
}
dialog.addEventListener("close", () => dialog.querySelector("iframe")?.remove());

export {};
