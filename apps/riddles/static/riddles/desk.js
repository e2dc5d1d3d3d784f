document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-tick-all]")) return;
  for (const box of target.form.querySelectorAll("[name=riddle]")) box.checked = target.checked;
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-print]")) print();
});
