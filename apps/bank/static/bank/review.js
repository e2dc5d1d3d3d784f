// The review screen. A key moves on at once; the changes follow to the server, in order.
const review = document.getElementById("review");
const byId = (id) => document.getElementById(id);

document.addEventListener("job-finished", () => {
  if (review) byId("fresh").hidden = false;
  else location.reload();
});
byId("filters")?.addEventListener("change", ({ target }) => {
  if (target.matches("select")) target.form.requestSubmit();
});

const rows = () => [...review.querySelectorAll(".entry")];
const selected = () => rows().filter((row) => row.querySelector(".choose").checked);
// For each step that can be undone, its rows.
const steps = [];
let current, queue = Promise.resolve(), unsent = 0;

function focus(row) {
  if (!row) return;
  row.focus({ preventScroll: true });
  mark(row);
  row.scrollIntoView({ block: row.offsetHeight > innerHeight * 0.7 ? "start" : "center" });
}

function mark(row) {
  current?.classList.remove("current");
  current = row;
  row.classList.add("current");
}

const go = (by) => focus(rows()[rows().indexOf(current) + by]);

function shelvesOf({ dataset: { status, doubt } }) {
  return ["all", status, ...(doubt && status === "draft" ? ["doubted"] : [])];
}

function count(row, by) {
  for (const shelf of shelvesOf(row)) {
    const number = document.querySelector(`[data-count=${shelf}]`);
    number.textContent = Number(number.textContent) + by;
  }
}

function refresh() {
  const chosen = selected().length;
  byId("chosen").hidden = !chosen;
  byId("chosen").firstElementChild.textContent = chosen;
  byId("every").checked = chosen === rows().length;
  byId("undo").disabled = !steps.length;
  byId("refused").hidden = !review.querySelector(".problem");
  // Rows that have left this shelf no longer count towards the next page's offset.
  const later = byId("later");
  if (later) {
    const staying = rows().filter((row) => shelvesOf(row).includes(review.dataset.shelf));
    const address = new URL(later.href);
    address.searchParams.set("skip", Number(later.dataset.skip) + staying.length);
    later.href = address;
  }
}

// Shows the rows that the server sent, and gives those whose change it made.
function update(html) {
  const sent = new DOMParser().parseFromString(html, "text/html").querySelectorAll(".entry");
  if (!sent.length) throw new Error("Signed out");
  return [...sent].flatMap((fresh) => {
    const row = byId(fresh.id), hadFocus = row.contains(document.activeElement);
    const refused = fresh.querySelector(".problem"), changed = fresh.dataset.revision !== row.dataset.revision;
    count(row, -1);
    Object.assign(row.dataset, fresh.dataset);
    row.replaceChildren(...fresh.childNodes);
    count(row, 1);
    if (refused) row.refusedAt = performance.now();
    if (hadFocus) row.focus({ preventScroll: true });
    return changed && !refused ? [row] : [];
  });
}

async function post(url, fields) {
  const headers = JSON.parse(document.body.getAttribute("hx-headers"));
  const response = await fetch(url, { method: "POST", headers, body: new URLSearchParams(fields) });
  if (!response.ok) throw new Error(response.statusText);
  return update(await response.text());
}

function inTurn(targets, work) {
  unsent += 1;
  review.setAttribute("aria-busy", true);
  for (const row of targets) row.classList.add("sending");
  queue = queue.then(work).catch(() => { byId("trouble").hidden = false; }).then(() => {
    for (const row of targets) row.classList.remove("sending");
    review.setAttribute("aria-busy", (unsent -= 1) > 0);
    refresh();
  });
}

const seen = (targets) => targets.map(({ dataset }) => `${dataset.id}:${dataset.revision}`).join();

function remember(changed) {
  if (changed.length) steps.push({ rows: changed, at: performance.now() });
}

// A refusal brings another editor's version, to which an earlier key press must not apply.
const unrefused = (targets, since) => targets.filter((row) => !(row.refusedAt > since));

function move(targets, status) {
  const pressed = performance.now();
  inTurn(targets, async () => {
    const entries = seen(unrefused(targets, pressed));
    if (entries) remember(await post(review.dataset.url, { entries, status }));
  });
}

function decide(status) {
  const chosen = selected();
  move(chosen.length ? chosen : [current], status);
  for (const row of chosen) row.querySelector(".choose").checked = false;
  if (!chosen.length) go(1);
}

function undo() {
  inTurn([], async () => {
    const step = steps.at(-1), targets = step ? unrefused(step.rows, step.at) : [];
    if (targets.length) await post(review.dataset.url, { entries: seen(targets) });
    steps.pop();
    focus(targets[0]);
  });
}

function edit(row) {
  const editor = row.querySelector(".editor");
  editor.hidden = false;
  editor.question.focus();
  editor.question.selectionStart = editor.question.value.length;
}

const KEYS = {
  j: () => go(1),
  k: () => go(-1),
  arrowdown: () => go(1),
  arrowup: () => go(-1),
  a: () => decide("published"),
  r: () => decide("rejected"),
  d: () => decide("draft"),
  e: () => edit(current),
  u: undo,
  x: () => current.querySelector(".choose").click(),
  "/": () => byId("filters").q.focus(),
};

function onKey(event) {
  if (event.isComposing || event.keyCode === 229) return;
  const editor = event.target.closest(".editor"), command = event.ctrlKey || event.metaKey;
  const key = event.key.toLowerCase();
  if (editor && key === "escape") editor.reset();
  else if (editor && key === "enter" && command) editor.requestSubmit(editor.querySelector(".primary"));
  else if (editor || command || event.altKey || !KEYS[key]) return;
  else if (event.target.matches("input:not([type=checkbox]), select, textarea")) return;
  // A key that is held down may move, but must not publish a page unread.
  else if (!event.repeat || !"ardu".includes(key)) KEYS[key]();
  event.preventDefault();
}

function onClick({ target }) {
  const row = target.closest(".entry"), button = target.closest("button");
  if (row) mark(row);
  if (button?.dataset.move) move(row ? [row] : selected(), button.dataset.move);
  else if (button?.hasAttribute("data-edit")) edit(row);
  else if (button?.dataset.answer) button.form.answer.value = button.dataset.answer;
  else if (button?.id === "undo") undo();
  else if (target.id === "every") for (const box of review.querySelectorAll(".choose")) box.checked = target.checked;
  refresh();
}

function onSubmit(event) {
  const editor = event.target.closest(".editor"), row = editor?.closest(".entry");
  if (!editor) return;
  event.preventDefault();
  const fields = Object.fromEntries(new FormData(editor, event.submitter));
  inTurn([row], async () => remember(await post(editor.action, { ...fields, revision: row.dataset.revision })));
  focus(row);
  if (fields.status) go(1);
}

if (review) {
  document.addEventListener("keydown", onKey);
  review.addEventListener("click", onClick);
  review.addEventListener("submit", onSubmit);
  review.addEventListener("focusin", ({ target }) => target.closest(".entry") && mark(target.closest(".entry")));
  review.addEventListener("reset", ({ target }) => {
    target.hidden = true;
    focus(target.closest(".entry"));
  });
  byId("refused").addEventListener("click", (event) => {
    event.preventDefault();
    focus(review.querySelector(".problem").closest(".entry"));
  });
  addEventListener("beforeunload", (event) => {
    if (unsent || review.querySelector(".editor:not([hidden])")) event.preventDefault();
  });
  mark(rows()[0]);
}
