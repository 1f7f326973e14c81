// Keyboard shortcuts, and the buttons that start a run.

import { ask, tellAtTop } from "./requests.js";

const POLL_MILLISECONDS = 500;

document.addEventListener("keydown", (event) => {
  const hasModifier = event.ctrlKey || event.metaKey;
  if (event.key === "/" && !hasModifier && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    document.querySelector("input[type=search]").focus();
  } else if (event.key === "Enter" && hasModifier && event.target.matches("[data-submits]")) {
    event.target.form.requestSubmit();
  }
});

for (const button of document.querySelectorAll("[data-run]")) {
  button.addEventListener("click", () =>
    ask("run", {}).then(() => location.assign("/runs"), (error) => tellAtTop(error.message)),
  );
}

async function followRun(notice) {
  const state = await ask("run");
  if (!state.is_running) return location.reload();
  if (state.pages) notice.textContent = `A run is under way. Pages read: ${state.pages.toLocaleString("en")}.`;
  setTimeout(followRun, POLL_MILLISECONDS, notice);
}

const running = document.querySelector("#running span");
if (running) followRun(running);
