// Lights up a fact's sentence, and asks how far a fact's rejection should reach.

import { correct } from "./corrections.js";

const pieces = [...document.querySelectorAll("[data-at]")];
const dialog = document.getElementById("rejection");
let rejecting;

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
    rejecting = button;
    const said = button.closest(".note").querySelectorAll("th, .said");
    document.getElementById("rejected-fact").textContent = [...said].map((part) => part.textContent).join(" ");
    dialog.showModal();
  });
}

dialog.addEventListener("submit", ({ submitter }) => {
  if (!submitter.value) return;
  const rejection = JSON.parse(rejecting.dataset.reject);
  if (submitter.value === "everywhere") delete rejection.entry.document;
  correct({ add: [rejection] }, "The fact is rejected.", rejecting);
});
