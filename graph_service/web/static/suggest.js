// Turns each <input data-suggest="drug|condition"> into a combobox. Without this file it is a plain text field.
import { element } from "./api.js";

const PAUSE_MS = 120;

export function addSuggestions(root) {
  for (const input of root.querySelectorAll("input[data-suggest]")) combobox(input);
}

function combobox(input) {
  const list = element("ul", { id: `${input.id}-options`, className: "suggestions", role: "listbox", hidden: true, tabIndex: -1 });
  list.ariaLabel = "Suggestions";
  Object.assign(input, { role: "combobox", autocomplete: "off", ariaAutoComplete: "list", ariaExpanded: "false" });
  input.setAttribute("aria-controls", list.id);
  input.after(list);
  let active = -1;
  let timer;
  let asking;

  // Several names are joined by "|", and only the last is being typed.
  const typedFrom = () => input.value.lastIndexOf("|") + 1;

  function activate(index) {
    active = index;
    [...list.children].forEach((option, at) => (option.ariaSelected = String(at === index)));
    if (index < 0) return input.removeAttribute("aria-activedescendant");
    input.setAttribute("aria-activedescendant", list.children[index].id);
    list.children[index].scrollIntoView({ block: "nearest" });
  }

  function show(suggestions) {
    list.replaceChildren(
      ...suggestions.map(({ name, hint }, index) =>
        element("li", { id: `${list.id}-${index}`, role: "option", onclick: () => choose(name) }, name, " ", element("span", { className: "small" }, hint ?? "")),
      ),
    );
    list.hidden = !suggestions.length;
    input.ariaExpanded = String(!list.hidden);
    activate(-1);
  }

  function cancel() {
    clearTimeout(timer);
    asking?.abort();
  }

  function close() {
    cancel();
    show([]);
  }

  function choose(name) {
    input.value = input.value.slice(0, typedFrom()) + name;
    close();
  }

  async function ask() {
    cancel();
    const { signal } = (asking = new AbortController());
    const query = new URLSearchParams({ q: input.value.slice(typedFrom()) });
    try {
      const response = await fetch(`${location.origin}/lookup/suggestions/${input.dataset.suggest}?${query}`, { signal });
      show(response.ok ? await response.json() : []);
    } catch {
      if (!signal.aborted) show([]);
    }
  }

  input.addEventListener("input", () => {
    cancel();
    activate(-1);
    timer = setTimeout(ask, PAUSE_MS);
  });
  input.addEventListener("focus", () => input.value || ask());
  input.addEventListener("blur", close);
  list.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("keydown", (event) => {
    const count = list.children.length;
    if (event.key === "ArrowDown") count ? activate((active + 1) % count) : ask();
    else if (event.key === "ArrowUp" && count) activate((active < 1 ? count : active) - 1);
    else if (event.key === "Enter" && active >= 0) list.children[active].click();
    else if (event.key === "Escape" && count) close();
    else return;
    event.preventDefault();
  });
}

addSuggestions(document);
