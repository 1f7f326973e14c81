// Keyboard shortcuts, downloads, and the buttons that start a run.

import "./corrections.js";
import { ask, fetched, startRun, tellAtTop } from "./requests.js";

const POLL_MILLISECONDS = 500;
const NARROW = "(max-width: 860px)"; // as in styles/workbench.css

document.addEventListener("keydown", (event) => {
  const hasModifier = event.ctrlKey || event.metaKey;
  if (event.key === "/" && !hasModifier && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    document.querySelector("input[type=search]").focus();
  } else if (event.key === "Enter" && hasModifier && event.target.matches("[data-submits]")) {
    event.target.form.requestSubmit();
  }
});

/** A browser's own download keeps quiet about a refusal. */
async function download(link) {
  link.ariaBusy = "true";
  try {
    const response = await fetched(link.href);
    const name = response.headers.get("Content-Disposition").match(/filename="(.*)"/)[1];
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download: name }).click();
  } catch (error) {
    tellAtTop(`Nothing was downloaded. ${error.message}`);
  }
  link.ariaBusy = null;
}

for (const link of document.querySelectorAll("a[download]")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    if (!link.ariaBusy) download(link);
  });
}

for (const button of document.querySelectorAll("[data-run]")) {
  button.addEventListener("click", () => startRun(JSON.parse(button.dataset.run || "{}")));
}

// On a phone, the results come before the filters are asked for.
const narrow = matchMedia(NARROW);
const foldFilters = () => document.querySelectorAll(".filtering").forEach((filters) => (filters.open = !narrow.matches));
narrow.addEventListener("change", foldFilters);
foldFilters();

async function followRun(notice) {
  const state = await ask("run");
  if (!state.is_running) return location.reload();
  if (state.pages) notice.textContent = `A run is under way. Pages read: ${state.pages.toLocaleString("en")}.`;
  setTimeout(followRun, POLL_MILLISECONDS, notice);
}

const running = document.querySelector("#running span");
if (running) followRun(running);
