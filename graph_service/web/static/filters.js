// Going back, a browser puts back what was last chosen in a form, though the page shows the answer to its address.
addEventListener("pageshow", () => {
  // The browser restores the fields just after this event.
  setTimeout(() => document.querySelectorAll("form[data-mirrors-address]").forEach((form) => form.reset()));
});
