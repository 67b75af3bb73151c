// A brief is printed whole, so whatever is folded away is opened first.
addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll(".brief details")) details.open = true;
});
document.querySelector("[data-print]")?.addEventListener("click", () => print());
