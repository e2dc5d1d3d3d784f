// Offers published questions while one is typed. Enter sends the typed text unless one is chosen.
const PAUSE_MS = 150;
const box = document.getElementById("question");
const list = document.getElementById("suggestions");
let timer, request, chosen = -1;

box.setAttribute("role", "combobox");
box.setAttribute("aria-autocomplete", "list");
box.setAttribute("aria-controls", list.id);

const choose = (place) => {
  chosen = place;
  [...list.children].forEach((option, at) => option.setAttribute("aria-selected", at === place));
  box.setAttribute("aria-activedescendant", list.children[place]?.id ?? "");
};

const show = (questions) => {
  list.replaceChildren(...questions.map((question, at) => {
    const option = Object.assign(document.createElement("li"), { id: `suggestion-${at}`, textContent: question });
    option.setAttribute("role", "option");
    return option;
  }));
  list.hidden = !questions.length;
  box.setAttribute("aria-expanded", !list.hidden);
  choose(-1);
};

const close = () => {
  clearTimeout(timer);
  request?.abort();
  show([]);
};

const look = async () => {
  request?.abort();
  request = new AbortController();
  try {
    const address = `${list.dataset.url}?${new URLSearchParams({ q: box.value.slice(0, 300) })}`;
    show((await (await fetch(address, { signal: request.signal })).json()).questions);
  } catch {
    // Asking works without suggestions, so a failure here is not worth a message.
  }
};

const send = (option) => {
  box.value = option.textContent;
  box.form.requestSubmit();
};

for (const type of ["input", "compositionend"]) {
  box.addEventListener(type, (event) => {
    clearTimeout(timer);
    choose(-1);
    if (!event.isComposing) timer = setTimeout(look, PAUSE_MS);
  });
}

box.addEventListener("keydown", (event) => {
  if (list.hidden || event.isComposing || event.keyCode === 229) return;
  const count = list.children.length;
  if (event.key === "ArrowDown") choose((chosen + 1) % count);
  else if (event.key === "ArrowUp") choose((chosen < 1 ? count : chosen) - 1);
  else if (event.key === "Escape") close();
  else if (event.key === "Enter" && chosen >= 0) send(list.children[chosen]);
  else return;
  event.preventDefault();
});

// The box must keep the focus, or the list would close before the click arrives.
list.addEventListener("mousedown", (event) => event.preventDefault());
list.addEventListener("click", ({ target }) => target.matches("li") && send(target));
box.addEventListener("blur", close);
box.form.addEventListener("submit", close);
close();
