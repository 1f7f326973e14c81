// Draws the editor's panels from the labels. `change(edit)` applies an edit and learns again.

import { colourClass, counted, element, quiet, table } from "../elements.js";
import { tellAtTop } from "../requests.js";

const BEGUN_HINT = "Mark the values of the first two or three records, until the rest are right. Then accept.";

const textOf = (marks = []) => marks.map((mark) => mark.text).join("; ");

export function fieldName(labels, name) {
  return element("span", { className: `field-name ${colourClass(labels.names.indexOf(name))}` }, name);
}

function removal(description, onclick) {
  return element("button", { className: "plain remove", title: description, ariaLabel: description, onclick }, "×");
}

function nameBox(labels, name, change) {
  const className = `field-name ${colourClass(labels.names.indexOf(name))}`;
  const box = element("input", { className, defaultValue: name, ariaLabel: `Name of ${name}`, title: "Type to rename" });
  const commit = () => {
    const newName = box.value.trim();
    if (newName === box.defaultValue) return;
    if (!newName || labels.names.includes(newName)) return (box.value = box.defaultValue);
    change(() => rename(labels, box.defaultValue, newName) && (box.defaultValue = newName));
  };
  box.onblur = commit;
  box.addEventListener("keydown", (event) => event.key === "Enter" && commit());
  return box;
}

function rename(labels, name, newName) {
  const isDone = labels.rename(name, newName);
  if (!isDone) tellAtTop(`First open a page on which “${name}” is found.`);
  return isDone;
}

function removeField(labels, name, change) {
  const onclick = () => change(() => rename(labels, name, null));
  return element("button", { className: "plain small", ariaLabel: `Remove ${name}`, onclick }, "remove");
}

function field(labels, name, change) {
  const marks = labels.values(name);
  const values = marks.map((mark) =>
    element(
      "div",
      { className: "value" },
      element("span", { title: mark.text }, mark.text),
      removal(`Not ${name}: ${mark.text}`, () => change(() => labels.setValues(name, marks.filter((m) => m !== mark)))),
    ),
  );
  const origin = quiet(labels.isMarked(name) ? "by you" : "by the wrapper");
  const head = element("div", { className: "field-head" }, nameBox(labels, name, change), origin);
  head.append(removeField(labels, name, change));
  return element("li", {}, head, values.length ? values : quiet("Not on this page"));
}

function column(labels, name, change) {
  const filled = labels.records.filter((record) => record[name]?.length);
  const count = quiet(`in ${filled.length}`);
  const head = element("div", { className: "field-head" }, nameBox(labels, name, change), count);
  head.append(removeField(labels, name, change));
  return element("li", {}, head, element("div", { className: "value" }, element("span", {}, textOf(filled[0]?.[name]))));
}

export function valuesPanel(labels, change) {
  if (!labels.names.length) {
    const hint = "Click a value on the page, or select a part of a text, and name its field. One example is often enough.";
    return [element("p", { className: "quiet" }, hint)];
  }
  const fields = labels.fields.map((name) => field(labels, name, change));
  return fields.length ? [element("h2", {}, "On this page"), element("ul", {}, fields)] : [];
}

/** The columns of the list that is in use, or else the lists that were discovered. */
export function listsPanel(labels, proposals, change, preview) {
  if (labels.columns.length) {
    const heading = element("h2", {}, `A list of ${counted(labels.records.length, "record")}`);
    const hint = labels.isBegun && element("p", { className: "quiet small" }, BEGUN_HINT);
    return [heading, hint || "", element("ul", {}, labels.columns.map((name) => column(labels, name, change)))];
  }
  const cards = proposals.map((proposal) => {
    const onclick = () => change(() => labels.useList(proposal));
    const use = element("button", { className: "plain", onclick }, "Use this list");
    const head = element("div", { className: "row spread" }, counted(proposal.records.length, "record"), use);
    const first = Object.values(proposal.records[0]).flat().filter((mark) => !mark.attribute);
    const card = element("li", { className: "proposal" }, head, element("p", { className: "quiet small" }, textOf(first)));
    card.onmouseenter = use.onfocus = () => preview(proposal);
    card.onmouseleave = use.onblur = () => preview(null);
    return card;
  });
  const summary = element("summary", {}, `${counted(cards.length, "list")} found on this page`);
  return cards.length ? [element("details", { open: !labels.fields.length }, summary, element("ul", {}, cards))] : [];
}

export function recordsPanel(labels, change) {
  const cell = (record, row, name) => {
    const clear = removal(`Empty ${name} in record ${row + 1}`, () => change(() => labels.emptyCell(row, name)));
    const text = textOf(record[name]);
    return element("td", {}, text && element("div", { className: "value" }, element("span", { title: text }, text), clear));
  };
  const rows = labels.records.map((record, row) => {
    const onclick = () => change(() => labels.setRecords(labels.records.toSpliced(row, 1)));
    const drop = element("button", { className: "plain small", onclick }, "not a record");
    return element("tr", {}, labels.columns.map((name) => cell(record, row, name)), element("td", {}, drop));
  });
  const hint = quiet("To correct a cell, click the right value on the page and mark it with the column’s name.");
  const listed = table([...labels.columns.map((name) => fieldName(labels, name)), ""], rows);
  return [element("h2", {}, "Records on this page", hint), element("div", { className: "scrolls" }, listed)];
}

function verdict(labels, result) {
  const tag = (tone, text) => element("span", { className: `tag ${tone}` }, text);
  if (labels.isChecked(result.page)) return [tag("good", "checked")];
  return result.doubts.length ? [tag("warn", "doubtful"), " ", quiet(result.doubts.join("; "))] : [];
}

export function surveyPanel(labels, survey, open) {
  if (!survey.length) return [element("p", { className: "quiet" }, "What the wrapper finds on every page appears here.")];
  const rows = survey.map((result) => {
    const link = element("button", { className: "plain", onclick: () => open(result.page) }, result.page);
    const texts = labels.fields.map((name) => result.fields[name]?.join("; ") || "–");
    const cells = [...texts, ...(labels.columns.length ? [String(result.records.length)] : [])];
    return element(
      "tr",
      { ariaCurrent: result.page === labels.page ? "true" : null },
      element("th", { scope: "row" }, link),
      cells.map((text) => element("td", { title: text }, text)),
      element("td", { className: "verdict" }, verdict(labels, result)),
    );
  });
  const fields = labels.fields.map((name) => fieldName(labels, name));
  return [table(["Page", ...fields, ...(labels.columns.length ? ["Records"] : []), "The most doubtful first"], rows)];
}
