// The form in which a picked or typed value is given to a field, or to a column of the list.

import { element } from "../elements.js";

// What the form's second checkbox means, by what the field's name already is.
const FURTHER = {
  new: "It is in the first record of a list",
  field: "Keep the field’s other values",
  column: "It starts another record",
};

export class Picker {
  #form = document.getElementById("picker");
  #inputs = this.#form.elements;
  #picked = null;

  /** `change(edit)` applies an edit to the labels; `onMove` is called when the picked value is another. */
  constructor(labels, frame, change, onMove) {
    Object.assign(this, { labels, frame, change, onMove });
    this.#form.addEventListener("submit", (event) => this.#submit(event));
    this.#form.addEventListener("keydown", (event) => event.key === "Escape" && this.pick(null));
    this.#inputs.field.addEventListener("input", () => this.#retypeName());
    this.#inputs.value.addEventListener("input", () => this.#retype());
    this.#inputs.address.addEventListener("change", () => this.#showValue());
    this.#inputs.wider.addEventListener("click", () => this.pick(frame.wider(this.#picked)));
  }

  /** The link or image that the picked element is or lies in, and its attribute. */
  get #address() {
    const holder = this.#picked?.element.closest("img[data-src], a[data-href]");
    return holder && { holder, attribute: holder.matches("img") ? "src" : "href" };
  }

  /** The value in the form; null if it is empty. */
  get mark() {
    const text = this.#inputs.value.value.trim();
    const address = this.#inputs.address.checked ? this.#address : null;
    const holder = address?.holder ?? this.#picked?.element;
    return text ? { text, node: holder ? Number(holder.dataset.node) : null, attribute: address?.attribute ?? null } : null;
  }

  pick(picked) {
    this.#picked = picked;
    this.#inputs.address.checked = Boolean(this.#address) && !picked.text;
    this.#showValue();
    if (picked) this.#inputs.field.focus({ preventScroll: true });
  }

  #showValue() {
    const address = this.#inputs.address.checked ? this.#address : null;
    this.#inputs.value.value = address ? address.holder.dataset[address.attribute] : (this.#picked?.text ?? "");
    this.#inputs.value.readOnly = Boolean(address);
    this.refresh();
    this.onMove();
  }

  /** A part of the picked text is still at its place. Any other text is sought on the whole page. */
  #retype() {
    if (!this.#picked?.text.includes(this.#inputs.value.value.trim())) this.#picked = null;
    this.refresh();
    this.onMove();
  }

  /** A new name for a value within one record is most likely a column's. */
  #retypeName() {
    const isNew = this.#kindOf(this.#inputs.field.value.trim()) === "new";
    this.#inputs.further.checked = isNew && Boolean(this.mark) && this.frame.isInRecord(this.labels.records, this.mark);
    this.refresh();
  }

  refresh() {
    const name = this.#inputs.field.value.trim();
    const further = document.getElementById("as-further");
    further.hidden = !name || (this.labels.fields.includes(name) && !this.labels.values(name).length);
    const isNewColumn = this.#kindOf(name) === "new" && this.labels.columns.length > 0;
    further.querySelector("span").textContent = isNewColumn ? "It is a new column of the list" : FURTHER[this.#kindOf(name)];
    this.#inputs.wider.hidden = !this.#picked;
    document.getElementById("as-address").hidden = !this.#address;
    document.getElementById("known-fields").replaceChildren(...this.labels.names.map((value) => element("option", { value })));
  }

  #kindOf(name) {
    if (this.labels.columns.includes(name)) return "column";
    return this.labels.fields.includes(name) ? "field" : "new";
  }

  #submit(event) {
    event.preventDefault();
    const { labels, mark } = this;
    const name = this.#inputs.field.value.trim();
    if (!mark || !name) return;
    const isFurther = this.#inputs.further.checked;
    const row = this.frame.nearestRecord(labels.markedRecords, mark);
    this.#form.reset();
    this.pick(null);
    this.#inputs.value.focus({ preventScroll: true });
    const kind = this.#kindOf(name);
    this.change(() => {
      if (kind === "new" && isFurther) labels.addColumn(name, Math.max(row, 0), mark);
      else if (kind !== "column") labels.setValues(name, [...(isFurther ? labels.values(name) : []), mark]);
      else if (row < 0 || isFurther) labels.addRecord(row < 0 ? Infinity : row + 1, name, mark);
      else labels.markCell(row, name, mark);
    });
  }
}
