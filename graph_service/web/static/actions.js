// The one script behind every form, button and download that calls the API. Every page loads it.
//
//   data-action="POST /v1/path"  on a form, on one of its buttons, or on a lone button. {name} takes a field's value.
//   data-body='{"a": 1}'         values to send beside the fields (see fields.js)
//   data-reviewer                also send the name in #reviewer, where the page asks for one
//   data-confirm="Question?"     ask first; a second click goes ahead
//   data-busy="Searching…"       what to show meanwhile
//   data-done="Saved."           what to show afterwards
//   data-then                    "refresh" (the default), "reload", "stay", "link" (a job's own), or an address,
//                                in which {items.0.id} takes a value from the answer
//   data-refresh="#one, #two"    the parts to fetch anew, if not all of <main>; data-refresh-from names another page
//   data-download="name.ext"     save the answer as a file; it also works on a plain link
//
// A route that answers 202 has started a job: its widget is shown, and `data-then` waits for its end.
// Events bubble from the form or button: action:before (cancellable; detail.body may be changed), action:done
// (detail.answer), action:failed (detail.error), and action:refreshed from each new part.
import { call, download, send } from "./api.js";
import { withFields } from "./fields.js";
import { follow, isActive, isFollowed, showJob, widgetsOf } from "./jobs.js";
import { clearMessage, refresh, showError, showMessage } from "./page.js";

const REMEMBERED_REVIEWER = "whel.reviewer";
const PLACEHOLDER = /\{([\w.]+)\}/g;

async function act(source, button) {
  if (source.ariaBusy === "true") return;
  const options = { ...source.dataset, ...button?.dataset };
  const reviewer = "reviewer" in options ? document.getElementById("reviewer") : null;
  if (reviewer) reviewer.value = reviewer.value.trim();
  if (reviewer?.reportValidity() === false || !isConfirmed(source, button ?? source, options.confirm)) return;
  source.ariaBusy = "true";
  clearMessage(source);
  try {
    const body = await bodyOf(source, button, reviewer);
    if (!announce(source, "before", { body, button })) return;
    if (options.busy) showMessage(source, "plain", options.busy);
    await perform(source, options, body);
  } catch (error) {
    if (announce(source, "failed", { error, button })) showError(source.isConnected ? source : document.querySelector("main"), error);
  } finally {
    source.ariaBusy = "false";
  }
}

function isConfirmed(source, button, question) {
  const confirmed = !question || (source.awaitedButton === button && source.shownMessage?.isConnected);
  source.awaitedButton = confirmed ? null : button;
  if (!confirmed) showMessage(source, "warn", `${question} Choose “${button.textContent.trim()}” again to go ahead.`);
  return confirmed;
}

async function bodyOf(source, button, reviewer) {
  const body = { ...JSON.parse(source.dataset.body ?? "{}"), ...JSON.parse(button?.dataset.body ?? "{}") };
  if (reviewer) body.reviewer = reviewer.value;
  const fields = source.matches("form") ? [...source.elements].filter((field) => !field.matches("button, fieldset, output")) : [];
  return withFields(body, [...fields, button ?? source].filter((field) => !field.matches("form")));
}

function announce(source, name, detail) {
  return source.dispatchEvent(new CustomEvent(`action:${name}`, { detail, bubbles: true, cancelable: true }));
}

async function perform(source, options, body) {
  const [method, path] = requestLine(options.action ?? `GET ${source.getAttribute("href")}`, body);
  if ("download" in options) {
    await download(method, path, body, options.download);
    return clearMessage(source);
  }
  const response = await send(method, path, body);
  const text = await response.text();
  const answer = text ? JSON.parse(text) : null;
  clearMessage(source);
  if (response.status === 202) return awaitJob(source, options, body, answer);
  if (announce(source, "done", { answer, body })) await goOn(source, options, answer);
}

async function awaitJob(source, options, body, started) {
  source.ariaBusy = "false";
  await showJob(started, source);
  const lastWidget = await follow(started.id);
  const job = await call("GET", `/v1/jobs/${started.id}`);
  const then = options.then === "link" ? job.link : options.then;
  if (job.state !== "succeeded") await refreshAround(job.id);
  else if (announce(source, "done", { answer: job, body })) await goOn(source, { ...options, then }, job);
  // The outcome must stay in sight, even if the refreshed page has no place for it.
  if (!widgetsOf(job.id).length) (source.isConnected ? source : successorOf(source)).after(lastWidget);
}

/** The method and the path. A value that goes into the path leaves the body, and a GET sends the rest as its query. */
function requestLine(action, body) {
  const [method, template] = action.split(/ (.*)/);
  const path = template.replace(PLACEHOLDER, (_, name) => {
    const value = body[name];
    delete body[name];
    return encodeURIComponent(value ?? "");
  });
  if (method !== "GET") return [method, path];
  const query = new URLSearchParams(Object.entries(body).flatMap(([name, value]) => [value].flat().map((one) => [name, one])));
  return [method, query.size ? `${path}${path.includes("?") ? "&" : "?"}${query}` : path];
}

async function goOn(source, options, answer) {
  const then = options.then ?? "refresh";
  if (then === "reload") return location.reload();
  if (then.startsWith("/")) {
    const valueAt = (name) => name.split(".").reduce((holder, part) => holder[part], answer);
    return location.assign(then.replace(PLACEHOLDER, (_, name) => encodeURIComponent(valueAt(name))));
  }
  if (then === "refresh") {
    await refresh(options.refresh, { from: options.refreshFrom, sent: source }).catch((error) => {
      throw new Error(`That is done, but the page could not be brought up to date. Reload it. ${error.message}`);
    });
  }
  if (options.done) showMessage(source.isConnected ? source : successorOf(source), "good", options.done);
}

/** The control that took the place of one that was refreshed away. */
function successorOf(source) {
  const alike = [...document.querySelectorAll("[data-action]")].filter(({ dataset }) => dataset.action === source.dataset.action);
  return document.getElementById(source.id) ?? (alike.length === 1 ? alike[0] : document.querySelector("main > *"));
}

/** However a job ended, it may have stored some work. Its place on the page says which parts would show that. */
async function refreshAround(jobId) {
  const selector = widgetsOf(jobId)[0]?.closest("[data-jobs]")?.dataset.refresh;
  if (selector) await refresh(selector);
}

function prepare() {
  const reviewer = document.getElementById("reviewer");
  if (reviewer) reviewer.value ||= localStorage.getItem(REMEMBERED_REVIEWER) ?? "";
  for (const widget of document.querySelectorAll("[data-job]")) {
    if (!isActive(widget) || isFollowed(widget.dataset.job)) continue;
    follow(widget.dataset.job)
      .then(() => refreshAround(widget.dataset.job))
      .catch((error) => showError(document.querySelector("main"), error));
  }
}

document.addEventListener("submit", (event) => {
  if (!(event.submitter?.dataset.action ?? event.target.dataset.action)) return;
  event.preventDefault();
  act(event.target, event.submitter);
});

document.addEventListener("click", (event) => {
  const source = event.target.closest("button[data-action], a[data-download]");
  if (!source || (source.form && source.type === "submit")) return;
  event.preventDefault();
  act(source, null);
});

document.addEventListener("input", ({ target }) => {
  if (target.id === "reviewer") localStorage.setItem(REMEMBERED_REVIEWER, target.value);
});

// A browser may bring back a page from memory on Back, as it was before someone acted.
addEventListener("pageshow", (event) => {
  if (event.persisted && document.querySelector("main [data-action], [data-job]")) refresh().catch(() => location.reload());
});

document.addEventListener("action:refreshed", prepare);
prepare();
