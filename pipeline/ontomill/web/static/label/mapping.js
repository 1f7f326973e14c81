// The dialog in which fields are mapped to the ontology, and the site is saved.

import { counted, element, table } from "../elements.js";
import { fieldName } from "./panels.js";
import { ask, tell } from "../requests.js";

const NEW = "new:";
const NAMING_FIELD = /^(item )?(name|title|model|company|product)$/i;
const letters = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const option = (value, text) => element("option", { value }, text);
const termOption = (term) => option(term.name, `${term.label} (${term.name})`);

/** A first guess at what a new property holds. A long run of digits is an identifier. */
function kindOf(sample) {
  if (/^(\p{Sc}\s?\d[\d.,\s]*|\d[\d.,\s]*\p{Sc})$/u.test(sample)) return "amount of money";
  return /^[1-9]\d{0,5}([.,]\d+)*$/.test(sample) ? "number" : "text";
}

/** Why these fields cannot name the items, each {field: text}; empty if they can. An item that is shown twice is one. */
function repeatedNames(items, naming, noun) {
  const different = [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
  const named = different.filter((item) => naming.length && naming.every((field) => item[field]));
  const names = named.map((item) => naming.map((field) => item[field]).join(" "));
  const keys = names.map(letters);
  const repeated = names.find((_, place) => keys.indexOf(keys[place]) < place);
  if (!repeated) return "";
  const count = new Set(keys).size;
  return `Names repeat, such as “${repeated}”: by ${naming.join(" and ")}, ${counted(named.length, noun)} would be merged into ${counted(count, "item")}.`;
}

/** What a page's fields, or its records, describe. */
class MeaningForm {
  constructor(part, names, items, labels, setup) {
    Object.assign(this, { part, names, items, setup, saved: setup.meanings[part] });
    const page = part === "fields" ? [option("", "nothing but itself, like an article")] : [];
    const classes = [option(NEW, "a new class…"), ...setup.choices.classes.map(termOption), ...page];
    const subject = part === "fields" ? "Each page describes" : "Each record describes";
    this.itemClass = element("select", { ariaLabel: subject, onchange: () => this.offerProperties() }, classes);
    this.newClass = element("input", { placeholder: "such as car", ariaLabel: `Name of the new class for ${part}` });
    const isArticle = part === "fields" && names.every((name) => setup.articleFields.includes(name));
    const itemClass = this.saved?.item_class ?? (isArticle ? "" : NEW);
    this.itemClass.value = itemClass.startsWith(NEW) ? NEW : itemClass;
    this.newClass.value = itemClass.startsWith(NEW) ? itemClass.slice(NEW.length) : "";
    this.likelyName = names.filter((name) => NAMING_FIELD.test(name)).slice(0, 1);
    const naming = this.saved?.name ?? (this.#repeats(this.likelyName) ? [] : this.likelyName);
    this.namesNotice = element("p", { className: "notice warn small", ariaLive: "polite" });
    this.rows = names.map((name) => ({
      name,
      sample: items.find((item) => item[name])?.[name] ?? "",
      names: element("input", { type: "checkbox", checked: naming.includes(name), ariaLabel: `${name} names it` }),
      property: element("select", { ariaLabel: `Property for ${name}` }),
    }));
    const rows = this.rows.map((row) => {
      const sample = element("div", { className: "value quiet" }, element("span", {}, row.sample));
      const cells = [[fieldName(labels, row.name), sample], row.names, row.property];
      row.property.onchange = () => (row.chosen = row.property.value);
      row.names.onchange = () => this.offerProperties();
      return element("tr", {}, cells.map((content) => element("td", {}, content)));
    });
    const heading = element("div", { className: "row" }, subject, this.itemClass, this.newClass);
    this.element = element("fieldset", {}, heading, table(["Field", "Names it", "Property"], rows), this.namesNotice);
    this.offerProperties();
  }

  #repeats(naming) {
    return repeatedNames(this.items, naming, this.part === "fields" ? "page" : "record");
  }

  #explainNames() {
    const { name, item_class } = this.value;
    const repeats = item_class && this.#repeats(name.length ? name : this.likelyName);
    const remedy = name.length ? "Tick more fields, or none." : "With none ticked, each stays an item of its own.";
    tell(this.namesNotice, repeats && `${repeats} ${remedy}`);
  }

  offerProperties() {
    const { choices, valueKinds } = this.setup;
    const chosenClass = this.itemClass.value;
    const above = choices.above[chosenClass === NEW ? "om:Entity" : chosenClass] ?? [];
    const fitting = choices.properties.filter((term) => choices.domains[term.name].every((one) => above.includes(one)));
    this.newClass.hidden = chosenClass !== NEW;
    this.newClass.required = chosenClass === NEW;
    for (const row of this.rows) {
      row.names.disabled = !chosenClass;
      const newProperties = valueKinds.map((kind) => option(NEW + kind, `new property “${row.name}”: ${kind}`));
      const isBuiltIn = this.part === "fields" && this.setup.articleFields.includes(row.name);
      row.property.replaceChildren(
        option("", isBuiltIn ? `the page’s ${row.name}` : "none"),
        element("optgroup", { label: "In the ontology" }, fitting.map(termOption)),
        element("optgroup", { label: "New" }, newProperties),
      );
      const alike = fitting.find((term) => letters(term.label) === letters(row.name));
      const needsNone = isBuiltIn || (row.names.checked && chosenClass);
      const guess = needsNone ? "" : (alike?.name ?? NEW + kindOf(row.sample));
      const offered = [...row.property.options].map((each) => each.value);
      row.property.value = [row.chosen, this.saved?.properties[row.name], guess].find((one) => offered.includes(one));
    }
    this.#explainNames();
  }

  get value() {
    return {
      item_class: this.itemClass.value === NEW ? NEW + this.newClass.value : this.itemClass.value,
      name: this.rows.filter((row) => row.names.checked).map((row) => row.name),
      properties: Object.fromEntries(this.rows.map((row) => [row.name, row.property.value])),
    };
  }
}

export class MappingDialog {
  #dialog = document.getElementById("mapping");
  #form = this.#dialog.querySelector("form");
  #problem = this.#dialog.querySelector("[role=alert]");
  #success = this.#dialog.querySelector("[role=status]");
  #meanings = [];

  /** `onSaved` is given the editor's new setup. */
  constructor(labels, keeper, onSaved) {
    Object.assign(this, { labels, keeper, onSaved, setup: labels.setup });
    this.#form.addEventListener("submit", (event) => event.submitter.value && this.#save(event));
  }

  /** What was chosen before the dialog was closed is chosen again. */
  open(survey) {
    for (const meaning of this.#meanings) this.setup.meanings[meaning.part] = meaning.value;
    const joined = ({ fields }) => Object.fromEntries(Object.entries(fields).map(([name, texts]) => [name, texts.join("; ")]));
    const openFirst = survey.toSorted((first, second) => (second.page === this.labels.page) - (first.page === this.labels.page));
    this.items = { fields: openFirst.map(joined), records: openFirst.flatMap(({ records }) => records) };
    this.#drawMeanings();
    tell(this.#problem);
    tell(this.#success);
    this.#dialog.showModal();
  }

  #drawMeanings() {
    const { labels, setup, items } = this;
    const parts = Object.entries({ fields: labels.fields, records: labels.columns }).filter(([, names]) => names.length);
    this.#meanings = parts.map(([part, names]) => new MeaningForm(part, names, items[part], labels, setup));
    document.getElementById("meanings").replaceChildren(...this.#meanings.map((meaning) => meaning.element));
  }

  async #save(event) {
    event.preventDefault();
    const { site, locale } = this.#form.elements;
    const meanings = Object.fromEntries(this.#meanings.map((meaning) => [meaning.part, meaning.value]));
    tell(this.#problem);
    tell(this.#success);
    try {
      await this.keeper.keep();
      const asked = { ...this.labels.request, site: { name: site.value, locale: locale.value, ...meanings } };
      const saved = await ask("label/save", asked);
      this.onSaved(saved.setup);
      this.#drawMeanings();
      tell(this.#success, `Saved as ${saved.wrapper}, with its mapping in ${saved.project}.`);
      if (event.submitter.value !== "run") return;
      await ask("run", { pattern: this.setup.pattern });
      location.assign("/runs");
    } catch (error) {
      tell(this.#problem, error.message);
    }
  }
}
