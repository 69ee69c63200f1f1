// Fills the form of a contest's own rules from a built-in set.

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement && target.dataset.fill)) return;
  const fields = JSON.parse(target.dataset.fill);
  for (const input of target.closest(".rules-form")?.querySelectorAll("input") ?? []) {
    if (input.type === "checkbox") input.checked = fields[input.name].includes(input.value);
    else input.value = fields[input.name];
  }
});
