// What a review's forms need beyond actions.js.
//
//   data-results="#place"  list each file's outcome there, since a batch can succeed in part
//   data-shared            someone else may have changed this: on a conflict, show what stands and keep what was typed
//   data-only-edited       send only the fields that were edited, so that another person's edits of the rest stand
import { element } from "./api.js";
import { refresh, showError } from "./page.js";

function fileOutcome(item) {
  if (item.error) return ["bad", item.error];
  if (item.document) {
    const { name, notes } = item.document;
    return [notes.length ? "warn" : "good", [`${name} was added to ${item.record_label}.`, ...notes].join(" ")];
  }
  if (item.problem && !item.new) return ["warn", `${item.source}: ${item.problem}`];
  const counts = `${item.source}: ${item.taken.toLocaleString("en")} read, ${item.new.toLocaleString("en")} new.`;
  return item.problem ? ["warn", `${counts} ${item.problem}`] : ["good", counts];
}

const shownResults = new Map(); // by their place, so that they outlast a refresh

function showResults() {
  for (const [place, outcomes] of shownResults) {
    const notes = outcomes.map(([tone, text]) => element("p", { className: `note ${tone}` }, text));
    document.querySelector(place)?.replaceChildren(...notes);
  }
}

function onBatchDone({ target, detail }) {
  const outcomes = detail.answer.items.map(fileOutcome);
  shownResults.set(target.dataset.results, outcomes);
  showResults();
  if (outcomes.some(([tone]) => tone !== "good")) document.querySelector(target.dataset.results)?.scrollIntoView({ block: "nearest" });
  document.getElementById(target.id)?.reset();
}

// On the form itself, which the end of a job may take out of the page while its files are being sent.
document.addEventListener("submit", ({ target }) => {
  if (target.dataset.results) target.addEventListener("action:done", onBatchDone);
});
document.addEventListener("action:refreshed", showResults);

document.addEventListener("action:failed", async (event) => {
  const { target, detail } = event;
  if (!("shared" in target.dataset) || detail.error.status !== 409) return;
  event.preventDefault();
  const holder = target.closest("article[id], form[id]")?.id;
  await refresh().catch(() => {}); // the conflict is shown even if the page cannot be fetched anew
  showError(document.getElementById(target.id) ?? document.getElementById(holder) ?? document.querySelector(".page-head"), detail.error);
});

document.addEventListener("action:before", ({ target, detail }) => {
  if (!("onlyEdited" in target.dataset)) return;
  const isEdited = (field) =>
    ["checkbox", "radio"].includes(field.type) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
  const edited = new Set([...target.elements].filter(isEdited).map((field) => field.name));
  for (const name of Object.keys(detail.body)) if (!edited.has(name)) delete detail.body[name];
});

function showCurrentStep() {
  const step = document.querySelector("#steps [aria-current]");
  if (step) step.parentElement.scrollLeft = step.offsetLeft - (step.parentElement.clientWidth - step.clientWidth) / 2;
}

document.addEventListener("action:refreshed", showCurrentStep);
addEventListener("resize", showCurrentStep);
showCurrentStep();
