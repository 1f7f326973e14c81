// The labelling editor: after each change the wrapper is learned again, and its results are shown.

import { colourClass, counted, element } from "./elements.js";
import { PageFrame } from "./label-frame.js";
import { MappingDialog } from "./label-mapping.js";
import { listsPanel, recordsPanel, surveyPanel, valuesPanel } from "./label-panels.js";
import { Picker } from "./label-picker.js";
import { Labels } from "./label-state.js";
import { ask, tell } from "./requests.js";

const part = (id) => document.getElementById(id);
const setup = JSON.parse(part("setup").textContent);
const labels = new Labels(setup);
const frame = new PageFrame(part("frame"), (picked) => picker.pick(picked));
const picker = new Picker(labels, frame, change, showPicked);
const mapping = new MappingDialog(labels, setup);
let proposals = [];
let survey = [];
let isLearning = false;
let latest = 0;
let inFlight = Promise.resolve();

const pageQuery = () => new URLSearchParams({ page: labels.page });
const nextPage = () => survey.find(({ page }) => page !== labels.page && !labels.isChecked(page))?.page;
const marksOf = (name) => (labels.columns.includes(name) ? labels.records.flatMap((one) => one[name] ?? []) : labels.values(name));

function paint(proposal = null) {
  const proposed = proposal?.records.flatMap((record) => Object.values(record).flat()) ?? [];
  const fields = labels.names.map((name, position) => [colourClass(position), marksOf(name)]);
  frame.paint([["proposed", proposed], ...fields, ["picked", picker.mark ? [picker.mark] : []]]);
  frame.reveal(proposed);
}

function showPicked() {
  paint();
  if (picker.mark?.node === null) frame.reveal([picker.mark]);
}

function progress() {
  if (isLearning) return " Learning…";
  const unchecked = survey.filter(({ page }) => !labels.isChecked(page));
  const doubtful = unchecked.filter(({ doubts }) => doubts.length).length;
  const checked = `${survey.length - unchecked.length} of ${counted(survey.length, "page")} checked`;
  return survey.length ? `${checked}; ${doubtful || "none"} in doubt.` : "";
}

function drawProgress() {
  const isReady = !isLearning && survey.length > 0;
  const needsChecking = survey.some(({ page, doubts }) => doubts.length && !labels.isChecked(page));
  part("progress").replaceChildren(isLearning ? element("progress") : "", progress());
  part("accept").textContent = nextPage() ? "Accept and go on" : "Accept this page";
  part("accept").title = nextPage() ? `The most doubtful page is next: ${nextPage()}` : "";
  part("accept").disabled = !isReady || (labels.isChecked(labels.page) && !nextPage());
  part("accept").classList.toggle("primary", needsChecking);
  part("map").disabled = !isReady && !isLearning;
  part("map").classList.toggle("primary", isReady && !needsChecking);
  part("survey").replaceChildren(...surveyPanel(labels, survey, open));
}

/** Keeps the keyboard's place if the control that had it is drawn again. */
function draw() {
  const focused = document.activeElement.ariaLabel;
  part("values").replaceChildren(...valuesPanel(labels, change));
  part("lists").replaceChildren(...listsPanel(labels, proposals, change, paint));
  part("records").hidden = !labels.columns.length;
  part("records").replaceChildren(...recordsPanel(labels, change));
  if (focused && document.activeElement === document.body) {
    document.querySelector(`[aria-label="${CSS.escape(focused)}"]`)?.focus();
  }
  picker.refresh();
  paint();
  drawProgress();
}

function showWarnings(warnings) {
  part("warnings").hidden = !warnings.length;
  part("warnings").replaceChildren(...warnings.map((warning) => element("li", {}, warning)));
}

/** This page's results come first, since they are quicker. An answer that a later change has overtaken is dropped. */
async function learn() {
  const ticket = ++latest;
  const answer = async (path) => {
    await inFlight.catch(() => {}); // quick edits are learned together
    const answered = ticket === latest && (await (inFlight = ask(path, labels.request)));
    if (ticket !== latest) throw new Error("overtaken");
    return answered;
  };
  isLearning = labels.names.length > 0;
  if (!isLearning) survey = [];
  tell(part("problem"));
  showWarnings([]);
  draw();
  if (!isLearning) return;
  try {
    labels.found = await answer(`label/find?${pageQuery()}`);
    showWarnings(labels.found.warnings);
    if (!labels.isChecked(labels.page)) showFound();
    survey = await answer("label/survey");
  } catch (error) {
    if (ticket !== latest) return;
    survey = [];
    tell(part("problem"), error.message);
  }
  isLearning = false;
  drawProgress();
}

function showFound() {
  draw();
  if (!labels.pages[labels.page]) frame.reveal(labels.names.flatMap(marksOf));
}

function change(edit) {
  edit();
  labels.keep();
  learn();
}

async function open(page) {
  latest++;
  labels.open(page);
  labels.keep();
  proposals = [];
  part("page").value = page;
  window.scrollTo(0, 0);
  await frame.load(`/_/label/frame?${pageQuery()}&styled=${part("styled").checked}`);
  frame.revealContent();
  picker.pick(null);
  frame.reveal(labels.names.flatMap(marksOf));
  await Promise.all([learn(), propose(page)]);
}

async function propose(page) {
  const found = await ask(`label/lists?${pageQuery()}`).catch(() => []); // the frame shows why a page is unusable
  if (page !== labels.page) return;
  proposals = found;
  if (!labels.columns.length) part("lists").replaceChildren(...listsPanel(labels, proposals, change, paint));
}

/** What was accepted may change which page is most doubtful, so that is asked for again. */
async function acceptAndGoOn() {
  labels.accept();
  labels.keep();
  await learn();
  if (nextPage()) await open(nextPage());
  part(part("accept").disabled ? "map" : "accept").focus({ preventScroll: true });
}

part("page").addEventListener("change", (event) => open(event.target.value));
part("styled").addEventListener("change", () => open(labels.page));
part("accept").addEventListener("click", acceptAndGoOn);
part("map").addEventListener("click", () => mapping.open());
part("reset").addEventListener("click", () => confirm("Forget all marks on these pages?") && change(() => labels.clear()));
open(labels.page);
