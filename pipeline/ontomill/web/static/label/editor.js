// The labelling editor: after each change the wrapper is learned again, and its results are shown.

import { colourClass, counted, element, keepingFocus } from "../elements.js";
import { PageFrame } from "./frame.js";
import { Keeper } from "./keeper.js";
import { MappingDialog } from "./mapping.js";
import { listsPanel, recordsPanel, surveyPanel, valuesPanel } from "./panels.js";
import { Picker } from "./picker.js";
import { Labels } from "./state.js";
import { ask, tell } from "../requests.js";

const part = (id) => document.getElementById(id);
const setup = JSON.parse(part("setup").textContent);
const labels = new Labels(setup);
const frame = new PageFrame(part("frame"), (picked) => picker.pick(picked));
const picker = new Picker(labels, frame, change, showPicked);
const keeper = new Keeper(labels, learn, showKeeping);
const mapping = new MappingDialog(labels, keeper, afterSaving);
const lastOpened = `page ${setup.project} ${setup.pattern}`;
let proposals = [];
let survey = [];
let isLearning = false;
let isPressed = false;
let isDrawDue = false;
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
  keepingFocus(part("survey"), () => surveyPanel(labels, survey, open));
}

/** Not while a button is down: the click would be lost with the control that is replaced. */
function draw() {
  isDrawDue = isPressed;
  if (isDrawDue) return;
  keepingFocus(part("values"), () => valuesPanel(labels, change));
  keepingFocus(part("lists"), () => listsPanel(labels, proposals, change, paint));
  part("records").hidden = !labels.columns.length;
  keepingFocus(part("records"), () => recordsPanel(labels, change));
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
  keeper.keep();
  isLearning = true;
  latest++;
  drawProgress();
  setTimeout(learn); // by then, the focus has reached the next control
}

function showKeeping(tone, message) {
  const notice = part("keeping");
  if (tone || notice.matches(".bad")) tell(Object.assign(notice, { className: `notice small ${tone}` }), message);
}

function afterSaving(saved) {
  Object.assign(setup, saved);
  labels.adopt(setup.labels);
  keeper.restart();
  part("file").textContent = setup.file;
  history.replaceState(null, "", `?${new URLSearchParams({ pages: setup.pattern, site: setup.mended })}`);
  learn();
}

async function open(page) {
  latest++;
  labels.open(page);
  localStorage.setItem(lastOpened, page);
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
  keeper.keep();
  await learn();
  if (nextPage()) await open(nextPage());
  part(part("accept").disabled ? "map" : "accept").focus({ preventScroll: true });
}

part("page").addEventListener("change", (event) => open(event.target.value));
part("styled").addEventListener("change", () => open(labels.page));
part("accept").addEventListener("click", acceptAndGoOn);
part("map").addEventListener("click", async () => {
  await keeper.keep();
  await learn();
  if (survey.length) mapping.open(survey);
});
part("site")?.addEventListener("change", (event) => event.target.form.submit());
document.addEventListener("pointerdown", () => (isPressed = true));
for (const name of ["pointerup", "pointercancel"]) {
  document.addEventListener(name, () => {
    isPressed = false;
    if (isDrawDue) setTimeout(draw);
  });
}
part("reset").addEventListener("click", () => confirm("Forget all fields and marks of these pages?") && change(() => labels.clear()));
const opened = localStorage.getItem(lastOpened);
open(setup.pages.includes(opened) ? opened : setup.pages[0]);
