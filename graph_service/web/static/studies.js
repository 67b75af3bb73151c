// A review's forms. Each has `data-post`, its route; its fields and the button pressed make the body.
import { element, post } from "./api.js";

const reviewer = document.querySelector("#reviewer");
if (reviewer) {
  reviewer.value = sessionStorage.getItem("whel.screener") ?? "";
  reviewer.addEventListener("input", () => sessionStorage.setItem("whel.screener", reviewer.value));
}

for (const form of document.querySelectorAll("form[data-post]")) {
  const problem = element("p", { className: "note bad", role: "alert", hidden: true });
  form.after(problem);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const fields = Object.fromEntries([...new FormData(form, event.submitter)].filter(([, value]) => value !== ""));
    if (reviewer && !reviewer.reportValidity()) return;
    event.submitter.disabled = true;
    try {
      await post(form.dataset.post, reviewer ? { reviewer: reviewer.value, decisions: [fields] } : fields);
      if (form.dataset.then) location.assign(form.dataset.then);
      else location.reload();
    } catch (error) {
      Object.assign(problem, { textContent: error.message, hidden: false });
      event.submitter.disabled = false;
    }
  });
}
