// Lights up a fact's sentence, and rejects facts.

import { ask, tell, tellAtTop } from "./requests.js";

const documentIri = document.querySelector("article").dataset.document;
const pieces = [...document.querySelectorAll("[data-at]")];
const dialog = document.getElementById("rejection");
const problem = dialog.querySelector("[role=alert]");
let doubted;

function light({ start, end }) {
  for (const piece of pieces) {
    const offset = Number(piece.dataset.at);
    piece.classList.toggle("lit", Number(start) <= offset && offset < Number(end));
  }
}

for (const note of document.querySelectorAll(".note[data-start]")) {
  for (const name of ["mouseenter", "focusin"]) note.addEventListener(name, () => light(note.dataset));
  for (const name of ["mouseleave", "focusout"]) note.addEventListener(name, () => light({}));
}

for (const button of document.querySelectorAll("[data-reject]")) {
  button.addEventListener("click", () => {
    doubted = JSON.parse(button.dataset.reject);
    const said = button.closest(".note").querySelectorAll("th, .said");
    document.getElementById("rejected-fact").textContent = [...said].map((part) => part.textContent).join(" ");
    tell(problem);
    dialog.showModal();
  });
}

dialog.addEventListener("submit", (event) => {
  const scope = event.submitter.value;
  if (!scope) return;
  event.preventDefault();
  ask("reject", { fact: doubted, document: documentIri, everywhere: scope === "everywhere" }).then(
    () => location.reload(),
    (error) => tell(problem, error.message),
  );
});

for (const button of document.querySelectorAll("[data-take-back]")) {
  button.addEventListener("click", () =>
    ask("take-back", { fact: JSON.parse(button.dataset.takeBack), document: documentIri }).then(
      () => location.reload(),
      (error) => tellAtTop(error.message),
    ),
  );
}
