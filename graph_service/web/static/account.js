// Shows a new personal token. The server keeps only its hash, so no page can show it later.
document.addEventListener("action:done", ({ target, detail }) => {
  const issued = document.getElementById("issued");
  if (!issued) return;
  issued.hidden = target.id !== "new-token";
  issued.querySelector("code").textContent = detail.answer?.token ?? "";
});
