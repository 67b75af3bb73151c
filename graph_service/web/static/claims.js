// Checking, saving and regrading a claim.
import { post } from "./api.js";

const status = document.getElementById("status");

async function whileBusy(button, message, work) {
  button.disabled = true;
  status.textContent = message;
  try {
    await work();
  } catch (error) {
    status.textContent = error.message;
  } finally {
    button.disabled = false;
  }
}

document.getElementById("check")?.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  whileBusy(form.querySelector("button"), "Finding papers and asking both graders. This can take minutes.", async () => {
    const answer = await post("/v1/claims", Object.fromEntries(new FormData(form)));
    location.assign(`/claims/${answer.items[0].id}`);
  });
});

for (const button of document.querySelectorAll("button[data-post]")) {
  const { post: path, saved } = button.dataset;
  button.addEventListener("click", () =>
    whileBusy(button, "Working…", async () => {
      await post(path, saved ? { saved: saved === "true" } : {});
      location.reload();
    }),
  );
}
