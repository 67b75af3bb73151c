// Runs the console's query, and shows its rows as text.
import { element, post } from "./api.js";

const [form, outcome, result] = ["console", "outcome", "result"].map((id) => document.getElementById(id));

function request() {
  const { query, parameters, graph } = Object.fromEntries(new FormData(form));
  try {
    return { query, parameters: JSON.parse(parameters.trim() || "{}"), ...(graph && { graph }) };
  } catch {
    throw new Error('The parameters are not valid JSON. Write them as {"name": "value"}.');
  }
}

function cell(value) {
  if (value === null) return element("td", { className: "soft" }, "null");
  return element("td", {}, typeof value === "string" ? value : JSON.stringify(value).replaceAll('","', '", "'));
}

function show({ columns, rows, truncated }) {
  const head = element("tr", {}, ...columns.map((name) => element("th", { scope: "col" }, name)));
  const body = rows.map((row) => element("tr", {}, ...row.map(cell)));
  result.replaceChildren(element("table", {}, element("thead", {}, head), element("tbody", {}, ...body)));
  result.hidden = !rows.length;
  const count = `${rows.length.toLocaleString("en")} ${rows.length === 1 ? "row" : "rows"}`;
  if (truncated) say(`Only the first ${count}: more were left out. Narrow the query, or page with SKIP and LIMIT.`, "note warn");
  else say(rows.length ? count : "The query ran, and matched nothing.");
}

function say(text, className = "") {
  Object.assign(outcome, { textContent: text, className });
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  result.hidden = true;
  say("Running…");
  try {
    show(await post("/v1/cypher", request()));
  } catch (error) {
    say(error.message, "note bad");
  }
  form.ariaBusy = "false";
});
form.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && form.requestSubmit());
