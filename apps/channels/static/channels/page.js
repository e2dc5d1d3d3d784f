for (const button of document.querySelectorAll("[data-copied]")) {
  // The clipboard is there only over HTTPS. Without it, one click on the text selects it.
  button.hidden = !navigator.clipboard;
  const label = button.textContent;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(button.previousElementSibling.textContent);
    button.textContent = button.dataset.copied;
    setTimeout(() => { button.textContent = label; }, 2000);
  });
}
