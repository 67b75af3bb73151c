// Runs the console's query, and shows its rows as text and its nodes as a picture.
import { element, send } from "./api.js";
import { captionOf, pictureOf } from "./console_picture.js";

const form = document.getElementById("console");
const outcome = document.getElementById("outcome");
const answer = document.getElementById("answer");
const DRAFT = "whel-console-draft";
const LONGEST_ADDRESS = 4000;
// More than any server allows, so that a download stops at the server's own cap.
const EVERY_ROW = 1e9;
let shownRequest = null;

/** JavaScript would round an integer above 2^53 and print 4.0 as 4, so such numbers are kept as they were written. */
function parseExactly(text) {
  return JSON.parse(text, (key, value, context) => {
    if (typeof value !== "number") return value;
    if (context?.source) return String(value) === context.source ? value : JSON.rawJSON(context.source);
    if (Number.isInteger(value) && !Number.isSafeInteger(value)) {
      throw new RangeError("This browser cannot keep so large an integer exact. Use toString(), or a newer browser.");
    }
    return value;
  });
}

function fields() {
  return Object.fromEntries(new FormData(form));
}

function request() {
  const { query, parameters, graph } = fields();
  try {
    return { query, parameters: parseExactly(parameters.trim() || "{}"), ...(graph && { graph }) };
  } catch (error) {
    if (error instanceof RangeError) throw error;
    throw new Error('The parameters are not valid JSON. Write them as {"name": "value"}.');
  }
}

function isGraphValue(value) {
  const shapes = { node: "labels", edge: "properties", path: "edges" };
  return typeof value?.kind === "string" && Object.hasOwn(shapes, value.kind) && shapes[value.kind] in value;
}

function textOf(value, isNested = false) {
  if (typeof value === "string") return isNested ? JSON.stringify(value) : value;
  if (value === null || typeof value !== "object" || JSON.isRawJSON?.(value)) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map((item) => textOf(item, true)).join(", ")}]`;
  if (isGraphValue(value)) return captionOf(value);
  return `{${Object.entries(value).map(([key, item]) => `${key}: ${textOf(item, true)}`).join(", ")}}`;
}

function cell(value) {
  if (value === null) return element("td", { className: "soft" }, "null");
  if (!isGraphValue(value) || !value.properties) return element("td", {}, textOf(value));
  const properties = Object.entries(value.properties).flatMap(([key, item]) => [
    element("dt", {}, key),
    element("dd", {}, textOf(item)),
  ]);
  return element("td", {}, element("details", {}, element("summary", {}, textOf(value)), element("dl", {}, ...properties)));
}

function* graphValues(value) {
  if (isGraphValue(value)) yield* value.kind === "path" ? [...value.nodes, ...value.edges] : [value];
  else if (value && typeof value === "object") for (const item of Object.values(value)) yield* graphValues(item);
}

function fill(id, children) {
  const part = document.getElementById(id);
  part.replaceChildren(...children);
  part.hidden = !children.length;
}

function show({ columns, rows, truncated, warnings }) {
  const head = element("tr", {}, ...columns.map((name) => element("th", { scope: "col" }, name)));
  const body = rows.map((row) => element("tr", {}, ...row.map(cell)));
  const table = element("table", {}, element("thead", {}, head), element("tbody", {}, ...body));
  fill("result", rows.length ? [table] : []);
  fill("picture", pictureOf([...graphValues(rows)]));
  fill("warnings", warnings.map((warning) => element("li", {}, warning)));
  document.getElementById("downloads").hidden = !rows.length;
  answer.hidden = false;
  const count = `${rows.length.toLocaleString("en")} ${rows.length === 1 ? "row" : "rows"}`;
  if (truncated) say(`Only the first ${count} are shown. Download more, or page with SKIP and LIMIT.`, "note warn");
  else say(rows.length ? count : "The query ran, and matched nothing.");
}

/** The lines after the first quote the query and point into it, so they keep their columns. */
function say(message, className = "") {
  const [first, ...quoted] = message.split("\n");
  outcome.className = className;
  outcome.replaceChildren(element("p", {}, first), ...(quoted.length ? [element("pre", {}, quoted.join("\n"))] : []));
}

function pointAt(message) {
  const place = message.match(/\(line (\d+), column (\d+)/);
  if (!place) return;
  const linesBefore = form.query.value.split("\n").slice(0, place[1] - 1);
  const position = linesBefore.reduce((sum, line) => sum + line.length + 1, place[2] - 1);
  const word = form.query.value.slice(position).match(/^\w+|^./)?.[0] ?? "";
  form.query.focus({ preventScroll: true });
  form.query.setSelectionRange(position, position + word.length);
}

function keepInAddress() {
  const isRecipe = form.query.value === form.query.defaultValue && form.parameters.value === form.parameters.defaultValue;
  const search = new URLSearchParams(fields()).toString();
  if (isRecipe && !form.graph.value && !location.search.includes("query=")) return;
  history.replaceState(null, "", search.length <= LONGEST_ADDRESS ? `?${search}` : location.pathname);
}

function noteChange() {
  sessionStorage.setItem(DRAFT, JSON.stringify({ address: location.search, ...fields() }));
  document.getElementById("main-schema").hidden = Boolean(form.graph.value);
  document.getElementById("outside-schema").hidden = !form.graph.value;
  const recipe = document.getElementById("recipe");
  if (recipe) recipe.hidden = form.query.value !== form.query.defaultValue;
}

/** Following a link starts afresh. A reload, or Back, brings back what was typed. */
function restoreDraft() {
  const { address, ...draft } = JSON.parse(sessionStorage.getItem(DRAFT)) ?? {};
  const cameByLink = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  if (cameByLink || address !== location.search) return;
  for (const [name, value] of Object.entries(draft)) form.elements[name].value = value;
}

async function run(event) {
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  answer.hidden = true;
  keepInAddress();
  noteChange();
  say("Running…");
  try {
    shownRequest = request();
    show(parseExactly(await (await send("POST", "/v1/cypher", shownRequest)).text()));
  } catch (error) {
    say(error.message, "note bad");
    pointAt(error.message);
  }
  form.ariaBusy = "false";
}

async function save(format) {
  try {
    const response = await send("POST", `/v1/cypher?format=${format}`, { ...shownRequest, limit: EVERY_ROW });
    const file = await response.blob();
    const isCut = response.headers.get("X-Truncated") === "true";
    const address = URL.createObjectURL(file);
    element("a", { href: address, download: `cypher${isCut ? "-truncated" : ""}.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(address), 60_000);
    if (isCut) say("The file stops at the server's cap. Page with SKIP and LIMIT for the other rows.", "note warn");
  } catch (error) {
    say(error.message, "note bad");
  }
}

restoreDraft();
noteChange();
form.addEventListener("input", noteChange);
form.addEventListener("submit", run);
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
for (const button of document.querySelectorAll("#downloads button")) {
  button.addEventListener("click", () => save(button.dataset.format));
}
for (const button of document.querySelectorAll("[data-sample]")) {
  button.addEventListener("click", () => {
    form.query.value = button.dataset.sample;
    form.scrollIntoView({ block: "nearest" });
    form.requestSubmit();
  });
}
