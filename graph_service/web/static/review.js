// What the curation queue adds to actions.js: completing a ruling, and showing a conflict.
import { refresh, showError, showMessage } from "./page.js";
import { addSuggestions } from "./suggest.js";

const statusBefore = new Map();

function entriesOf(field) {
  const values = "several" in field.dataset ? field.value.split("|") : [field.value];
  return values.map((value) => value.trim()).filter(Boolean).map((value) => field.dataset.prefix + value);
}

function wasTypedIn(field) {
  return field.matches("input") && field.value !== field.defaultValue;
}

document.addEventListener("action:before", (event) => {
  const form = event.target;
  const card = form.closest("[data-item]");
  if (!card) return;
  statusBefore.set(card.id, card.dataset.status);
  const [ruling] = event.detail.body.decisions;
  if (ruling.action === "undo") return;
  const unused = [...card.querySelectorAll("[data-prefix]")].find((field) => field.form !== form && wasTypedIn(field));
  if (unused) {
    event.preventDefault();
    const other = unused.form.querySelector("button").textContent;
    return showMessage(form, "bad", `Only “${other}” records what you typed. Choose that, or take back what you typed.`);
  }
  ruling.to.push(...[...form.querySelectorAll("[data-prefix]")].flatMap(entriesOf));
  ruling.note = card.querySelector("[data-note]").value || null;
});

// The note went with this decision, so it must not be kept for the next.
document.addEventListener("action:done", ({ target, detail }) => {
  const card = target.closest("[data-item]");
  if (card && detail.body.decisions[0].action !== "undo") card.querySelector("[data-note]").value = "";
});

document.addEventListener("action:failed", async (event) => {
  const card = event.target.closest("[data-item]");
  const { error } = event.detail;
  if (!card || error.status !== 409) return;
  event.preventDefault();
  try {
    await refresh(`#${card.id}, #pending`, { from: `/review/${card.dataset.item}` });
  } catch {
    return showError(card, error);
  }
  showConflict(card, document.getElementById(card.id), error);
});

function showConflict(stale, fresh, error) {
  const standing = (card) => card.querySelector(".standing form")?.dataset.body ?? card.dataset.status;
  if (standing(stale) === standing(fresh)) return showError(fresh, error);
  const hasTyped = [...fresh.querySelectorAll(".offers input")].some(wasTypedIn);
  if (hasTyped) {
    const offers = fresh.querySelector(".offers");
    offers.hidden = offers.closest("details").hidden = false;
  }
  const theirs = fresh.querySelector(".standing p")?.textContent.trim() ?? "The decision was undone.";
  const remedy = hasTyped ? " What you typed is kept: to record it, undo that decision first." : "";
  showMessage(fresh, "bad", `Someone else got there first, so nothing of yours was recorded. ${theirs}${remedy}`);
}

// An item that leaves the filtered list moves all later ones up, so the next page must start earlier.
function keepPlace(card) {
  const listed = document.getElementById("queue")?.dataset.status;
  const next = document.querySelector("a[rel=next]");
  if (!next || !statusBefore.has(card.id)) return;
  const change = (card.dataset.status === listed) - (statusBefore.get(card.id) === listed);
  const address = new URL(next.href);
  address.searchParams.set("offset", Number(address.searchParams.get("offset")) + change);
  next.href = address;
}

document.addEventListener("action:refreshed", ({ target }) => {
  addSuggestions(target);
  if (target.matches("[data-item]")) keepPlace(target);
});
