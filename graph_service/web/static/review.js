// Sends a decision to the API, then puts the item's new state in place of its card.
import { post } from "./api.js";
import { addSuggestions } from "./suggest.js";

const REMEMBERED = "whel.reviewer";
const reviewer = document.getElementById("reviewer");

function ruling(item, action, form) {
  const fields = new FormData(form);
  const decision = { item, action, note: fields.get("note") || null };
  const to = fields.get("to") ?? "";
  if (action === "accept" && form.elements.candidate) {
    if (!fields.get("candidate")) throw new Error("Choose the candidate to accept.");
    decision.to = [fields.get("candidate")];
  } else if (action === "override") {
    decision.to = ("several" in form.dataset ? to.split("|") : [to]).map((each) => each.trim()).filter(Boolean);
    decision.kind = fields.get("kind") || null;
    if (!decision.to.length && decision.kind !== "not_a_drug") throw new Error("To override, fill in what is right instead.");
  }
  if (action !== "override" && (to.trim() || fields.get("kind"))) {
    throw new Error(`Only an override records what you filled in. Choose Override, or clear it to ${action}.`);
  }
  return decision;
}

// An item that leaves the filtered list moves all later ones up, so the next page must start earlier.
function keepPlace(before, after) {
  const listed = document.getElementById("queue")?.dataset.status;
  const next = document.querySelector("a[rel=next]");
  if (!next) return;
  const address = new URL(next.href);
  address.searchParams.set("offset", Number(address.searchParams.get("offset")) + (after === listed) - (before === listed));
  next.href = address;
}

async function refresh(card) {
  const response = await fetch(`${location.origin}/review/${card.dataset.item}`).catch(() => null);
  if (!response?.ok) throw new Error("The decision is recorded. Reload the page to see it.");
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById(card.id);
  keepPlace(card.dataset.status, fresh.dataset.status);
  card.replaceWith(fresh);
  addSuggestions(fresh);
  fresh.focus();
}

async function decide(button) {
  const card = button.closest("[data-item]");
  const alert = card.querySelector("[role=alert]");
  reviewer.value = reviewer.value.trim();
  if (card.ariaBusy === "true" || !reviewer.reportValidity()) return;
  card.ariaBusy = "true";
  try {
    await post("/v1/review/decisions", { reviewer: reviewer.value, decisions: [ruling(card.dataset.item, button.value, button.form)] });
    await refresh(card);
  } catch (error) {
    alert.hidden = false;
    alert.textContent = error.message;
  }
  card.ariaBusy = "false";
}

if (reviewer) {
  document.addEventListener("click", ({ target }) => target.matches("[data-item] button") && decide(target));
  reviewer.value ||= localStorage.getItem(REMEMBERED) ?? "";
  reviewer.addEventListener("input", () => localStorage.setItem(REMEMBERED, reviewer.value));
}
