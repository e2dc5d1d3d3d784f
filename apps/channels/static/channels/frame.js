// The chat's own forms are used as they are. Their requests go to the widget's addresses
// instead, and carry the conversation's id in place of a cookie.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const { chat, conversation } = document.body.dataset;
  detail.path = location.pathname + detail.path.slice(chat.length) + location.search;
  detail.parameters.conversation = conversation;
});

const closeChat = () => parent.postMessage("wenqu:close", "*");
document.getElementById("close").hidden = parent === window;
document.getElementById("close").addEventListener("click", closeChat);
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.isComposing) closeChat();
});
