// The dialog in which fields are mapped to the ontology, and the site is saved.

import { element, table } from "./elements.js";
import { fieldName } from "./label-panels.js";
import { ask, tell } from "./requests.js";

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

/** What a page's fields, or its records, describe. */
class MeaningForm {
  constructor(part, names, sampleOf, labels, setup) {
    Object.assign(this, { part, names, setup, saved: setup.meanings[part] });
    const page = part === "fields" ? [option("", "nothing but itself, like an article")] : [];
    const classes = [option(NEW, "a new class…"), ...setup.choices.classes.map(termOption), ...page];
    const subject = part === "fields" ? "Each page describes" : "Each record describes";
    this.itemClass = element("select", { ariaLabel: subject, onchange: () => this.offerProperties() }, classes);
    this.newClass = element("input", { placeholder: "such as car", ariaLabel: `Name of the new class for ${part}` });
    const isArticle = part === "fields" && names.every((name) => setup.articleFields.includes(name));
    this.itemClass.value = this.saved?.item_class ?? (isArticle ? "" : NEW);
    const naming = this.saved?.name ?? names.filter((name) => NAMING_FIELD.test(name)).slice(0, 1);
    this.rows = names.map((name) => ({
      name,
      sample: sampleOf(name) ?? "",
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
    this.element = element("fieldset", {}, heading, table(["Field", "Names it", "Property"], rows));
    this.offerProperties();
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

  constructor(labels, setup) {
    Object.assign(this, { labels, setup });
    this.#form.addEventListener("submit", (event) => event.submitter.value && this.#save(event));
    this.#form.elements.site.addEventListener("input", () => this.#warnOfReplacing());
  }

  open() {
    const { labels, setup } = this;
    const parts = [
      ["fields", labels.fields, (name) => labels.values(name)[0]?.text],
      ["records", labels.columns, (name) => labels.records.find((record) => record[name]?.length)?.[name][0].text],
    ].filter(([, names]) => names.length);
    for (const meaning of this.#meanings) setup.meanings[meaning.part] = meaning.itemClass.value === NEW ? null : meaning.value;
    this.#meanings = parts.map(([part, names, sampleOf]) => new MeaningForm(part, names, sampleOf, labels, setup));
    document.getElementById("meanings").replaceChildren(...this.#meanings.map((meaning) => meaning.element));
    tell(this.#problem);
    tell(this.#success);
    this.#warnOfReplacing();
    this.#dialog.showModal();
  }

  #warnOfReplacing() {
    document.getElementById("replaces").hidden = !this.setup.wrappedSites.includes(this.#form.elements.site.value.trim());
  }

  async #save(event) {
    event.preventDefault();
    const { site, locale } = this.#form.elements;
    const meanings = Object.fromEntries(this.#meanings.map((meaning) => [meaning.part, meaning.value]));
    const asked = { ...this.labels.request, site: { name: site.value, locale: locale.value, ...meanings } };
    tell(this.#problem);
    tell(this.#success);
    try {
      const saved = await ask("label/save", asked);
      tell(this.#success, `Saved as ${saved.wrapper}, with its mapping in ${saved.project}.`);
      if (event.submitter.value !== "run") return;
      await ask("run", { pattern: this.labels.pattern });
      location.assign("/runs");
    } catch (error) {
      tell(this.#problem, error.message);
    }
  }
}
