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

// What the server would refuse is not sent: on a slow line that saves minutes.
document.addEventListener("change", (event) => {
  const input = zone().files;
  if (event.target !== input) return;
  const { most, tooMany, megabytes, tooLarge } = input.dataset;
  const [kept, problems] = [new DataTransfer(), []];
  for (const file of input.files) {
    if (file.size > megabytes * 2 ** 20) problems.push(`${file.name}: ${tooLarge}`);
    else kept.items.add(file);
  }
  if (kept.files.length > most) {
    problems.push(tooMany);
    kept.items.clear();
  }
  input.files = kept.files;
  if (problems.length) alert(problems.join("\n"));
  if (!input.files.length) event.stopPropagation();
}, true);

// So that choosing the same files after a failure counts as a change.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.elt === zone() && !detail.successful) zone().files.value = "";
});

document.addEventListener("htmx:xhr:progress", ({ target, detail }) => {
  if (target === zone() && detail.total) {
    target.querySelector("progress").value = detail.loaded / detail.total;
  }
});
