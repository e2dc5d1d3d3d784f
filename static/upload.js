// Listens on the document, because each upload replaces the form.

const zone = () => document.getElementById("upload");
const hasFiles = (event) => event.dataTransfer.types.includes("Files");

// The whole page takes a drop: one that missed the form would make the browser open the file.
document.addEventListener("dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  zone().classList.add("over");
});
document.addEventListener("dragleave", () => zone().classList.remove("over"));
document.addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  zone().classList.remove("over");
  zone().files.files = event.dataTransfer.files;
  zone().files.dispatchEvent(new Event("change", { bubbles: true }));
});

document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.detail.elt !== zone()) return;
  const input = zone().files;
  if (input.files.length > Number(input.dataset.most)) {
    event.preventDefault();
    alert(input.dataset.tooMany);
  }
});

// So that choosing the same files after a failure counts as a change.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.elt === zone() && !detail.successful) zone().files.value = "";
});

document.addEventListener("htmx:xhr:progress", ({ target, detail }) => {
  if (target === zone() && detail.total) {
    target.querySelector("progress").value = detail.loaded / detail.total;
  }
});
