const log = document.getElementById("log");
const input = document.getElementById("question");
const REFUSALS = [400, 429];

const asks = ({ detail }) => detail.requestConfig?.elt.hasAttribute("data-asks");
const questionOf = ({ detail }) => detail.requestConfig.formData.get("question");
const showLast = () => log.lastElementChild?.scrollIntoView({ block: "start" });

function remove(selector) {
  for (const element of log.querySelectorAll(selector)) element.remove();
}

// The Enter that picks an input method's candidate must not send. Safari reports it only as 229.
input.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
});

document.addEventListener("htmx:beforeSend", (event) => {
  if (!asks(event)) return;
  const waiting = document.getElementById("waiting").content.cloneNode(true);
  waiting.querySelector(".asked").textContent = questionOf(event);
  remove(".problem");
  log.append(waiting);
  if (event.target === input.form) input.value = "";
  showLast();
});

document.addEventListener("htmx:beforeSwap", (event) => {
  if (asks(event) && REFUSALS.includes(event.detail.xhr.status)) {
    // Only the chat's own refusals are fragments; the server's error pages are not.
    event.detail.shouldSwap = !/<html/i.test(event.detail.xhr.responseText);
    event.detail.isError = !event.detail.shouldSwap;
  }
});

document.addEventListener("htmx:afterRequest", (event) => {
  if (!asks(event)) return;
  remove(".waiting");
  // A question that got no reply is handed back, to be sent again.
  if (event.detail.xhr.status !== 200 && !input.value) input.value = questionOf(event);
  showLast();
});

// On a phone, focus would raise the keyboard over the examples.
if (matchMedia("(pointer: fine)").matches) input.focus({ preventScroll: true });
