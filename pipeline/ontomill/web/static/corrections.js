// Sends a correction, shows the page as it then is, and offers to undo it.

import { element } from "./elements.js";
import { ask, startRun, tellAtTop } from "./requests.js";

const LATEST = "latest correction";

/** `edit` is {add, remove}, as in views/corrections.py; `done` says what it did. */
export async function correct(edit, done, button) {
  button.ariaBusy = "true";
  try {
    sessionStorage.setItem(LATEST, JSON.stringify({ done, ...(await ask("correct", edit)) }));
    location.reload();
  } catch (error) {
    button.ariaBusy = null;
    tellAtTop(error.message);
  }
}

function announce({ done, undo, waiting }) {
  const button = (text, onclick) => element("button", { onclick }, text);
  const undoing = button("Undo", () => correct(undo, "That is undone.", undoing));
  const running = waiting && Object.assign(button("Run the saved pages now", () => startRun({})), { className: "primary" });
  const closing = Object.assign(button("×", () => notice.remove()), { className: "plain", ariaLabel: "Close" });
  const text = element("span", { role: "status" }, [done, waiting].filter(Boolean).join(" "));
  const notice = element("div", { id: "corrected", className: "row toast" }, text, running, undoing, closing);
  document.querySelector("main").append(notice);
  undoing.focus({ preventScroll: true });
}

for (const button of document.querySelectorAll("[data-correct]")) {
  button.addEventListener("click", () => correct(JSON.parse(button.dataset.correct), button.dataset.done, button));
}

document.getElementById("same-as")?.addEventListener("submit", (event) => {
  event.preventDefault();
  const entry = [event.target.dataset.name, event.target.elements.other.value.trim()];
  correct({ add: [{ kind: "merge", entry }] }, `${entry.join(" and ")} are taken as one.`, event.submitter);
});

const latest = JSON.parse(sessionStorage.getItem(LATEST));
sessionStorage.removeItem(LATEST);
if (latest) announce(latest);
