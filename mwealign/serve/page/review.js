// Going through a glossary. Only the rows in view are in the page, so a long one stays quick.

import { showAnswer } from "./answer.js";
import { byId, element, json, percent, request, say } from "./shared.js";

const ROW_HEIGHT = 34;
const MARKS = { "": "", accepted: "✓", rejected: "✗" };
const SHOWN = {
  all: () => true,
  open: (row) => !row.verdict,
  unsure: (row) => !row.verdict && !(row.confidence >= 0.8),
  accepted: (row) => row.verdict === "accepted",
  rejected: (row) => row.verdict === "rejected",
};

const list = byId("list");
const saving = new Set(); // the rows whose verdict is not yet on disk
const history = []; // for undoing: each row as it was before, and the revision that followed
let space, rows, shown, current;
let queue = Promise.resolve(); // verdicts are sent one after another

export async function startReview(overview) {
  space = overview;
  rows = await json("api/glossary");
  byId("review").hidden = false;
  filter();
  select(shown.find(SHOWN.open) ?? shown[0]);
  list.focus();

  list.onscroll = window.onresize = draw;
  window.onfocus = () => enqueue(refresh);
  window.onbeforeunload = (event) => void (saving.size && event.preventDefault());
  byId("filter").oninput = byId("shown").onchange = () => {
    filter();
    select(shown[0]);
  };
  byId("judging").onsubmit = (event) => {
    event.preventDefault();
    accept(byId("target").value);
  };
  byId("reject").onclick = () => judge({ verdict: "rejected" });
  byId("undo").onclick = undo;
  for (const button of document.querySelectorAll("[data-download]")) {
    button.onclick = () => enqueue(() => download(button.dataset.download));
  }
  document.addEventListener("keydown", pressed);
}

function pressed(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const isTyping = event.target.matches("input, select");
  const leaves = event.key === "Escape" || (event.key === "Enter" && event.target.id === "filter");
  const action = leaves ? back : !isTyping && actionFor(event.key.toLowerCase());
  if (action) {
    event.preventDefault();
    action();
  }
}

function actionFor(key) {
  const moves = { arrowdown: 1, j: 1, arrowup: -1, k: -1, pagedown: 15, pageup: -15 };
  const step = { ...moves, end: Infinity, home: -Infinity }[key];
  if (step) return () => move(step);
  if (key === "f") return () => byId("filter").select();
  if (byId("judging").hidden) return null; // a lookup is shown, not the row
  if (/^[1-9]$/.test(key)) return () => document.querySelectorAll(".use")[key - 1]?.click();
  return {
    a: () => accept(byId("target").value),
    r: () => judge({ verdict: "rejected" }),
    c: () => byId("target").select(),
    u: undo,
  }[key];
}

function back() {
  select(current);
  list.focus();
}

function filter() {
  const text = byId("filter").value.trim().toLowerCase();
  const holds = (row) => `${row.source}\n${row.target}`.toLowerCase().includes(text);
  shown = rows.filter(SHOWN[byId("shown").value]).filter(holds);
}

function move(step) {
  const place = shown.indexOf(current) + step;
  select(shown[Math.max(0, Math.min(place, shown.length - 1))]);
}

function select(row) {
  current = row;
  byId("judging").hidden = !row;
  byId("rows").style.height = `${shown.length * ROW_HEIGHT}px`;
  const top = shown.indexOf(row) * ROW_HEIGHT;
  list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + ROW_HEIGHT - list.clientHeight));
  draw();
  byId("target").value = row?.target ?? "";
  // Until its own answer has come, no key may accept a translation of the row before.
  for (const button of document.querySelectorAll(".use")) button.disabled = true;
  showAnswer({ q: row?.source ?? "", from: space.source, to: space.target }, accept);
}

function draw() {
  const first = Math.max(Math.floor(list.scrollTop / ROW_HEIGHT) - 5, 0);
  const visible = shown.slice(first, first + list.clientHeight / ROW_HEIGHT + 11);
  byId("rows").replaceChildren(...visible.map((row, place) => drawn(row, first + place)));
  list.setAttribute("aria-activedescendant", `row-${current?.row}`);
  const done = rows.filter((row) => row.verdict).length.toLocaleString();
  const state = saving.size ? "saving…" : history.length ? "saved" : space.glossary;
  byId("progress").value = `${done} of ${rows.length.toLocaleString()} reviewed · ${state}`;
}

function drawn(row, place) {
  const facts = { id: `row-${row.row}`, role: "option", ariaSelected: row === current };
  const made = element(
    "div",
    { ...facts, className: saving.has(row) ? "" : row.verdict, onclick: () => select(row) },
    element("span", { title: row.verdict }, saving.has(row) ? "…" : MARKS[row.verdict]),
    element("bdi", { lang: space.source }, row.source),
    element("bdi", { lang: space.target }, row.target),
    element("span", { className: "figure note" }, percent(row.confidence)),
  );
  Object.assign(made.style, { top: `${place * ROW_HEIGHT}px`, height: `${ROW_HEIGHT}px` });
  return made;
}

function accept(target) {
  judge({ verdict: "accepted", target });
}

function judge(changes) {
  const row = current;
  saving.add(row);
  enqueue(async () => {
    const { target, verdict, rejected } = row;
    await save(row, row.revision, changes);
    history.push({ row, before: { target, verdict, rejected }, revision: row.revision });
  });
  move(1);
  list.focus();
}

function undo() {
  enqueue(async () => {
    if (!history.length) return;
    const { row, before, revision } = history.pop();
    await save(row, revision, before);
    // The row's earlier step can now be undone too, unless another tab came between them.
    const earlier = history.findLast((step) => step.row === row);
    if (earlier?.revision === revision - 1) earlier.revision = row.revision;
    if (!shown.includes(row)) filter();
    select(row);
  });
}

async function save(row, revision, changes) {
  try {
    Object.assign(row, await json(`api/glossary/${row.row}`, { revision, ...changes }));
  } catch (error) {
    Object.assign(row, error.row);
    throw new Error(`“${row.source}” was not saved: ${error.message}.`);
  } finally {
    saving.delete(row);
  }
}

function enqueue(work) {
  queue = queue.then(work).catch((error) => say(error.message)).then(draw);
}

// Another tab may have judged some rows.
async function refresh() {
  const before = current?.target;
  for (const row of await json("api/glossary")) Object.assign(rows[row.row], row);
  if (current && current.target !== before) byId("target").value = current.target;
}

async function download(path) {
  const response = await request(path);
  const name = response.headers.get("Content-Disposition").split('"')[1];
  const href = URL.createObjectURL(await response.blob());
  element("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
