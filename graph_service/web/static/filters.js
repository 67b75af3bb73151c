// Going back, a browser puts back what was last chosen in a form, though the page shows the answer to its address.
addEventListener("pageshow", () => {
  // The browser restores the fields just after this event.
  setTimeout(() => document.querySelectorAll("form[data-mirrors-address]").forEach((form) => form.reset()));
});

// On a phone an open list of suggestions pushes the button down. If pressing the button took the focus, the list would
// close and the button would jump away before the press had ended.
for (const button of document.querySelectorAll("form[data-mirrors-address] button")) {
  button.addEventListener("mousedown", (event) => event.preventDefault());
}
