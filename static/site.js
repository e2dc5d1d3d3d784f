// Behaviour that every page shares.

// <form data-confirm="…"> asks before it is sent.
document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);

document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(event.target)) menu.open = false;
  }
});

document.addEventListener("keydown", ({ key, target }) => {
  const menu = key === "Escape" && target.closest("details.menu[open]");
  if (menu) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

// <button data-copies="id"> copies that element's text. Without HTTPS it can only select it.
document.addEventListener("click", async ({ target }) => {
  if (!target.dataset.copies) return;
  const source = document.getElementById(target.dataset.copies);
  getSelection().selectAllChildren(source);
  if (!navigator.clipboard) return;
  await navigator.clipboard.writeText(source.textContent);
  target.textContent = target.dataset.done;
});

// On a phone the side menu folds behind a button, which says where one is.
const folder = document.querySelector(".side > button");
if (folder) {
  const here = document.querySelector(".side [aria-current]")?.textContent;
  if (here) folder.append(Object.assign(document.createElement("span"), { textContent: here }));
  folder.addEventListener("click", () => {
    folder.setAttribute("aria-expanded", folder.getAttribute("aria-expanded") === "false");
  });
}

// On a phone the visitors' tabs scroll sideways.
const current = document.querySelector(".tabs [aria-current]");
if (current) current.parentElement.scrollLeft = current.offsetLeft - innerWidth / 2;

// A request that fails is never silent.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) document.getElementById("trouble").hidden = true;
});
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, () => {
    document.getElementById("trouble").hidden = false;
  });
}
