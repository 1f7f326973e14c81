// Tries the sentence again whenever it or the rule file changes.

import { ask, tell } from "./requests.js";

const PAUSE_MILLISECONDS = 300;

const sentence = document.getElementById("sentence");
const choice = document.getElementById("choice");
const editor = document.getElementById("editor");
const source = editor?.elements.source;
const problem = editor?.querySelector("[role=alert]");
let savedText = source?.value;
let latest = 0;
let timer;

const edit = () => editor && { file: editor.dataset.file, text: source.value, opened: editor.dataset.opened };

function show(html) {
  const answer = new DOMParser().parseFromString(html, "text/html");
  for (const id of ["trees", "matches"]) {
    document.getElementById(id).replaceChildren(...answer.getElementById(id).childNodes);
  }
}

function showError(message) {
  const notice = problem ?? Object.assign(document.createElement("p"), { className: "notice bad", role: "alert" });
  tell(notice, message);
  if (!problem) document.getElementById("trees").replaceChildren(notice);
  document.querySelector("#trees p:has(progress)")?.remove();
}

async function tryRules() {
  const ticket = ++latest;
  const { text, language } = sentence.elements;
  try {
    const asked = { text: text.value, language: language.value, rule: sentence.dataset.rule, edit: edit() };
    const html = await ask("rules/try", asked);
    if (ticket !== latest) return;
    show(html);
    if (problem) tell(problem);
  } catch (error) {
    if (ticket === latest) showError(error.message);
  }
}

function tryAfterPause() {
  clearTimeout(timer);
  timer = setTimeout(tryRules, PAUSE_MILLISECONDS);
}

async function save(event) {
  event.preventDefault();
  const saving = edit();
  try {
    editor.dataset.opened = (await ask("rules/save", saving)).opened;
    savedText = saving.text;
    editor.querySelector("[role=status]").textContent = "Saved. The next run applies it.";
    editor.querySelector("[data-run]").hidden = false;
    tryRules();
  } catch (error) {
    tell(problem, error.message);
  }
}

/** It takes the place of the property in the rule that the caret is in. */
async function createProperty(event) {
  event.preventDefault();
  const { label, holds } = event.target.elements;
  try {
    const { name } = await ask("rules/property", { label: label.value, holds: holds.value });
    const start = Math.max(source.value.lastIndexOf("name:", source.selectionStart), 0);
    const fact = /(fact:\s*\?\S+\s+)(\S+)/d.exec(source.value.slice(start));
    const [from, to] = fact ? fact.indices[2].map((offset) => start + offset) : [source.selectionStart, source.selectionEnd];
    source.setRangeText(name, from, to, "select");
    source.focus();
    source.dispatchEvent(new Event("input"));
  } catch (error) {
    tell(problem, error.message);
  }
}

function scrollToRule() {
  const caret = Number(editor.dataset.caret);
  const linesBefore = source.value.slice(0, caret).split("\n").length - 1;
  source.setSelectionRange(caret, caret);
  if (linesBefore > source.rows / 2) source.scrollTop = linesBefore * parseFloat(getComputedStyle(source).lineHeight);
}

sentence.elements.text.addEventListener("input", tryAfterPause);
sentence.elements.language.addEventListener("change", () => sentence.submit());
sentence.addEventListener("submit", (event) => {
  event.preventDefault();
  tryRules();
});
choice.addEventListener("formdata", ({ formData }) => {
  formData.set("text", sentence.elements.text.value);
  if (formData.has("new")) formData.delete("rule");
});
if (editor) {
  source.addEventListener("input", () => {
    editor.querySelector("[role=status]").textContent = "Not saved yet.";
    editor.querySelector("[data-run]").hidden = true;
    tryAfterPause();
  });
  editor.addEventListener("submit", save);
  document.getElementById("property").addEventListener("submit", createProperty);
  window.addEventListener("beforeunload", (event) => source.value === savedText || event.preventDefault());
  scrollToRule();
}
tryRules();
