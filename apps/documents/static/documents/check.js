const original = document.getElementById("original");
const drawing = document.getElementById("drawing");

function showOriginal(isShown) {
  drawing.hidden = true;
  original.hidden = !isShown;
  document.getElementById("no-original").hidden = isShown;
}

if (original) {
  // LibreOffice takes some seconds over a file that it has not converted before.
  drawing.hidden = original.complete;
  original.addEventListener("load", () => showOriginal(true));
  original.addEventListener("error", () => showOriginal(false));
  if (original.complete && !original.naturalWidth) showOriginal(false);
}

// A Word file's passages know no page, so the original follows the one being worked on.
document.addEventListener("focusin", ({ target }) => {
  const address = target.closest("[data-original]")?.dataset.original;
  if (address && original.getAttribute("src") !== address) original.src = address;
});

document.addEventListener("click", (event) => {
  const { split, hint } = event.target.dataset;
  if (!split) return;
  const box = event.target.form.elements.text;
  const at = box.selectionStart;
  if (box.value.slice(0, at).trim() && box.value.slice(at).trim()) {
    box.setRangeText(`\n${split}\n`, at, at);
  } else {
    event.preventDefault();
    alert(hint);
  }
});
