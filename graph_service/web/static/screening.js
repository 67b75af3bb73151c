// Screening one record at a time. The next record shows at once, while decisions are saved one after another.
import { call, element, post } from "./api.js";

const AHEAD = 4;
const DONE = { include: "Included", exclude: "Excluded", unsure: "Marked unsure" };

const byId = (id) => document.getElementById(id);
const screener = byId("screener");
const api = `/v1/studies/${screener?.dataset.study}`;

let current = null;
let upcoming = [];
let skipped = [];
let saving = Promise.resolve();
const unsaved = new Set(); // the ids of records whose decisions are on their way
const decided = []; // { record, decisionId, reason }, for undoing
const typedReasons = new Map();

const reviewer = () => byId("reviewer")?.value.trim();

/** Runs the tasks that talk to the server in the order in which they were asked for. */
function inTurn(task) {
  saving = saving.then(task).catch((error) => showProblem(error.message));
}

function showProblem(message, ...buttons) {
  byId("problem").replaceChildren(message, element("div", { className: "actions" }, ...buttons));
  byId("problem").hidden = false;
  byId("problem").scrollIntoView({ block: "nearest" });
}

function marked(stretches) {
  return stretches.map(({ text, term }) => (term ? element("mark", { className: term }, text) : text));
}

function titleOf(record) {
  return record.title.map(({ text }) => text).join("") || record.id;
}

function recordParts(record) {
  const name = record.url ? element("a", { href: record.url, target: "_blank", rel: "noopener noreferrer" }, record.id) : record.id;
  const doubts = record.model_decision?.elements.filter(({ match }) => match !== "yes").map(({ note }) => note);
  return [
    element("h2", { dir: "auto" }, ...marked(record.title)),
    element("p", { className: "small" }, record.byline, " · ", name),
    record.retracted ? element("p", { className: "note bad" }, "This paper has been retracted.") : "",
    element("p", { className: "lines", dir: "auto" }, ...(record.abstract.length ? marked(record.abstract) : ["It has no abstract."])),
    doubts ? element("p", { className: "note" }, ["A model was unsure of it.", ...doubts].join(" ")) : "",
  ];
}

function show(record) {
  if (current) typedReasons.set(current.id, byId("own-reason").value);
  current = record ?? null;
  for (const id of ["record", "choices", "skip"]) byId(id).hidden = !current;
  byId("record").dataset.record = current?.id ?? "";
  if (!current) return;
  byId("finished").hidden = true;
  byId("record").replaceChildren(...recordParts(current));
  byId("own-reason").value = typedReasons.get(current.id) ?? "";
  if (byId("record").getBoundingClientRect().top < 0) byId("record").scrollIntoView();
}

/** Brings a record back, and the one that was on screen comes next. */
function showAgain(record) {
  upcoming = [current, ...upcoming].filter((other) => other && other.id !== record.id);
  show(record);
}

/** The record on screen never changes under the screener: only what follows it is ranked anew. */
async function fetchUpcoming() {
  const limit = Math.min(AHEAD + unsaved.size + skipped.length, 50);
  const list = await call("GET", `${api}/worklist?${new URLSearchParams({ reviewer: reviewer() ?? "", limit })}`);
  const isFresh = ({ id }) => id !== current?.id && !unsaved.has(id) && !skipped.includes(id);
  if (!current && !list.records.some(isFresh)) skipped = [];
  upcoming = list.records.filter(isFresh);
  if (!current) show(upcoming.shift());
  byId("finished").hidden = Boolean(current) || unsaved.size > 0;
  Object.assign(byId("progress"), { max: list.total, value: list.total - list.left });
  const order = list.ranked ? "The likeliest come first." : "They are still being ranked.";
  const counts = `${list.left.toLocaleString("en")} of ${list.total.toLocaleString("en")} left for you.`;
  byId("left").textContent = list.left ? `${counts} ${order}` : counts;
}

function hasName() {
  const field = byId("reviewer");
  if (field) field.value = field.value.trim();
  return field?.reportValidity() !== false;
}

function send(record, verdict) {
  return post(`${api}/decisions`, { reviewer: reviewer(), decisions: [{ record: record.id, ...verdict }] });
}

function decide(action, listedReason) {
  if (!current || !hasName()) return;
  const record = current;
  const reason = listedReason ?? (byId("own-reason").value.trim() || null);
  byId("problem").hidden = true;
  unsaved.add(record.id);
  show(upcoming.shift());
  byId("record").focus({ preventScroll: true });
  byId("undo").disabled = false;
  inTurn(() => save(record, { action, reason }));
}

async function save(record, verdict) {
  try {
    const answer = await send(record, verdict);
    decided.push({ record, decisionId: answer.decision_ids[0] });
    if (verdict.action === "exclude" && verdict.reason) offerReason(verdict.reason);
    byId("last").textContent = `${DONE[verdict.action]}${verdict.reason ? ` (${verdict.reason})` : ""}: ${titleOf(record)}`;
  } catch (error) {
    if (error.status === 409) return showConflict(record, verdict, error.message);
    showAgain(record);
    throw new Error(`Your decision on this record was not saved. ${error.message}`);
  } finally {
    unsaved.delete(record.id);
    byId("undo").disabled = !decided.length && !unsaved.size;
  }
  await fetchUpcoming();
}

async function showConflict(record, verdict, message) {
  const { decision, in_conflict: inConflict } = await call("GET", `${api}/records/${encodeURIComponent(record.id)}`);
  const button = (label, choose) => {
    const onclick = () => {
      byId("problem").hidden = true;
      choose();
    };
    return element("button", { type: "button", className: "slim", onclick }, label);
  };
  const overrule = () => inTurn(() => save(record, { ...verdict, replaces: decision.id }));
  const mayOverrule = decision && !inConflict && screener.dataset.screeners === "1";
  const mine = `${verdict.action}${verdict.reason ? `: ${verdict.reason}` : ""}`;
  showProblem(
    `Your decision on “${titleOf(record)}” was not saved. ${message}`,
    button("Keep what stands", () => {}),
    mayOverrule ? button(`Overrule it (${mine})`, overrule) : "",
  );
  await fetchUpcoming();
}

/** A reason that was typed once stays on offer. */
function offerReason(reason) {
  const buttons = [...byId("reason-list").querySelectorAll("button")];
  if (buttons.some(({ dataset }) => dataset.reason.toLowerCase() === reason.toLowerCase())) return;
  const key = buttons.length < 9 ? String(buttons.length + 1) : "";
  const button = element("button", { type: "button", className: "slim" }, key && element("kbd", { ariaHidden: "true" }, key), ` ${reason}`);
  Object.assign(button.dataset, { verdict: "exclude", reason, key });
  byId("reason-list").append(button);
}

async function undo() {
  const last = decided.at(-1);
  if (!last) return;
  try {
    await send(last.record, { action: "undo", replaces: last.decisionId });
  } catch (error) {
    if (error.status === 409) decided.pop();
    throw new Error(`It was not undone. ${error.message}`);
  }
  decided.pop();
  byId("problem").hidden = true;
  byId("undo").disabled = !decided.length && !unsaved.size;
  byId("last").textContent = "Undone. The record is back on screen.";
  showAgain(last.record);
  byId("record").focus({ preventScroll: true });
  await fetchUpcoming();
}

function skip() {
  if (!current) return;
  skipped = [...skipped.slice(-40), current.id];
  show(upcoming.shift());
  inTurn(fetchUpcoming);
}

function onKey(event) {
  // A key that is held down must not decide records that nobody has read.
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.target.id === "own-reason") {
    if (event.key === "Enter") decide("exclude");
    if (event.key === "Escape") byId("record").focus({ preventScroll: true });
    return;
  }
  if (event.target.id === "reviewer" && event.key === "Enter") return event.target.blur();
  if (event.target.matches("input, textarea, select")) return;
  const control = [...screener.querySelectorAll("[data-key]")].find(({ dataset }) => dataset.key === event.key.toLowerCase());
  if (!control) return;
  event.preventDefault();
  if (control.matches("input")) control.focus();
  else control.click();
}

if (screener) {
  screener.addEventListener("click", ({ target }) => {
    const { verdict, reason } = target.closest("[data-verdict]")?.dataset ?? {};
    if (verdict) decide(verdict, reason);
  });
  byId("undo").addEventListener("click", () => inTurn(undo));
  byId("skip").addEventListener("click", skip);
  document.addEventListener("keydown", onKey);
  byId("reviewer")?.addEventListener("change", () => {
    // With two screeners, each name has a list of its own.
    if (screener.dataset.screeners === "2") show(null);
    inTurn(fetchUpcoming);
  });
  addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  inTurn(fetchUpcoming);
}
