// Changing a page in place: messages beside a control, and parts fetched anew without losing what was typed.
import { element, send } from "./api.js";

const FIELDS = "input:not([type=hidden]), textarea, select";
const LONGEST_PRESS_MILLISECONDS = 1000;

// A click is lost if its button is replaced between the press and the release, so a refresh waits for the release.
let released = Promise.resolve();
addEventListener("pointerdown", () => {
  released = new Promise((resolve) => {
    addEventListener("click", () => setTimeout(resolve), { once: true, capture: true });
    setTimeout(resolve, LONGEST_PRESS_MILLISECONDS);
  });
});

export async function fetchPage(path) {
  const response = await send("GET", path);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/** Shows a message at the end of a form, or after the row that holds a button. `tone` is good, warn, bad or plain. */
export function showMessage(source, tone, ...content) {
  clearMessage(source);
  const message = element("p", { className: `action-message note ${tone}`, role: tone === "bad" ? "alert" : "status" }, ...content);
  if (source.matches("form, main, article, section, div")) source.append(message);
  else (source.closest("p, .actions") ?? source).after(message);
  source.shownMessage = message;
  message.scrollIntoView({ block: "nearest" });
}

export function clearMessage(source) {
  source.shownMessage?.remove();
}

export function showError(source, error) {
  // A new tab, so that what was typed here is still here afterwards.
  const signIn = element("a", { href: "/sign-in", target: "_blank" }, "Sign in in a new tab");
  const remedy = error.status === 401 ? [" ", signIn, ", then try again here."] : [];
  showMessage(source, "bad", error.message, ...remedy);
}

/**
 * Replaces the elements that `selector` finds by those of the page at `from`.
 * What was typed into them is kept, but for the fields of the form `sent`.
 */
export async function refresh(selector = "main", { from = location.pathname + location.search, sent = null } = {}) {
  const fresh = await fetchPage(from);
  await released;
  const unnamed = [...fresh.querySelectorAll(selector)].filter((part) => !part.id);
  for (const part of document.querySelectorAll(selector)) {
    const replacement = part.id ? fresh.getElementById(part.id) : unnamed.shift();
    if (replacement) replace(part, replacement, sent);
    else part.remove();
  }
}

export function replace(part, replacement, sent = null) {
  const focused = part.contains(document.activeElement) ? document.activeElement : null;
  const unsent = [...part.querySelectorAll(FIELDS)].filter((field) => !(sent && field.form === sent));
  const kept = unsent.filter((field) => field.type === "file" || isEdited(field));
  const opened = new Set([...part.querySelectorAll("details[open]")].map(summaryKey));
  part.replaceWith(replacement);
  for (const field of kept) copyValue(field, twinOf(field, replacement));
  for (const details of replacement.querySelectorAll("details")) details.open ||= opened.has(summaryKey(details));
  if (focused) (twinOf(focused, replacement) ?? replacement).focus({ preventScroll: true });
  replacement.dispatchEvent(new CustomEvent("action:refreshed", { bubbles: true }));
}

function summaryKey(details) {
  return details.id || `${details.closest("[id]")?.id} ${details.querySelector("summary")?.textContent}`;
}

function isEdited(field) {
  if (["checkbox", "radio"].includes(field.type)) return field.checked !== field.defaultChecked;
  if (field.matches("select")) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((option) => option.defaultSelected));
  return field.value !== field.defaultValue;
}

/** The same control in the new part: by its id, or else by its name, its form's action and what holds it. */
function twinOf(control, part) {
  const key = (one) => {
    const choice = ["checkbox", "radio", "submit", "button"].includes(one.type) ? one.value : "";
    return one.id || JSON.stringify([one.closest("[id]")?.id, one.closest("[data-action]")?.dataset.action, one.name, one.href, choice]);
  };
  const wanted = key(control);
  return [...part.querySelectorAll(control.localName)].find((one) => key(one) === wanted);
}

function copyValue(field, twin) {
  if (!twin) return;
  // The very same field, since its file dialog may be open now.
  if (field.type === "file") twin.replaceWith(field);
  else if (["checkbox", "radio"].includes(field.type)) twin.checked = field.checked;
  else twin.value = field.value;
}
