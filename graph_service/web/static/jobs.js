// Keeps each job's widget up to date until the job ends.
import { clearMessage, fetchPage, replace, showError } from "./page.js";

const POLL_MILLISECONDS = 700;
const followed = new Map();

export function isActive(widget) {
  return ["queued", "running"].includes(widget.dataset.state);
}

export function isFollowed(id) {
  return followed.has(id);
}

export function widgetsOf(id) {
  return document.querySelectorAll(`[data-job="${id}"]`);
}

async function fetchWidget(id) {
  return (await fetchPage(`/jobs/${id}`)).querySelector("[data-job]");
}

/** Shows a job that `source` has just started: in the page's place for its subject, or else beside `source`. */
export async function showJob(job, source) {
  const widget = await fetchWidget(job.id);
  const place = [...document.querySelectorAll("[data-jobs]")].find(
    ({ dataset }) => dataset.jobs === job.subject && (dataset.kind ?? job.kind) === job.kind,
  );
  const earlier = source.closest("[data-job]") ?? widgetsOf(job.id)[0];
  if (earlier) {
    earlier.replaceWith(widget);
  } else if (place) {
    for (const ended of [...place.children].filter((shown) => !isActive(shown))) ended.remove();
    place.append(widget);
  } else {
    const before = source.closest("form, p, .actions") ?? source;
    if (before.nextElementSibling?.matches("[data-job]")) before.nextElementSibling.remove();
    before.after(widget);
  }
  widget.scrollIntoView({ block: "nearest" });
}

/** Resolves to the job's last widget. A server that is restarting is asked again until it answers. */
export function follow(id) {
  if (!followed.has(id)) followed.set(id, poll(id).finally(() => followed.delete(id)));
  return followed.get(id);
}

/** While the job runs its Cancel button must stay, since a click on a button that is replaced midway is lost. */
function update(widget, fresh) {
  const buttons = (shown) => shown.querySelector("button")?.dataset.action;
  if (!isActive(fresh) || buttons(widget) !== buttons(fresh)) return replace(widget, fresh);
  clearMessage(widget);
  widget.dataset.state = fresh.dataset.state;
  for (const part of [".job-title", "progress"]) widget.querySelector(part).replaceWith(fresh.querySelector(part));
  widget.querySelector("[role=status]").replaceChildren(...fresh.querySelector("[role=status]").childNodes);
}

async function poll(id) {
  let shown = null;
  for (;;) {
    try {
      const fresh = await fetchWidget(id);
      if (fresh.outerHTML !== shown) for (const widget of widgetsOf(id)) update(widget, fresh.cloneNode(true));
      shown = fresh.outerHTML;
      if (!isActive(fresh)) return fresh;
    } catch (error) {
      if (shown !== error.message) for (const widget of widgetsOf(id)) showError(widget, error);
      shown = error.message;
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  }
}
