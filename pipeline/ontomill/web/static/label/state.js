// What the user has marked, beside what the site's present wrapper has.
//
// A mark is {text, node, attribute}. A page's labels are as in labelling/labels.py: {fields: {name: [mark]},
// records: [{name: [mark]}] | null, begun, unfinished}.

const NOTHING_FOUND = { fields: {}, records: [], filled: null, warnings: [] };
const NO_LIST = { records: null, begun: false, unfinished: [] };
const own = (object, name) => (object && Object.hasOwn(object, name) ? object[name] : undefined);
const withCell = (records, row, name, marks) => records.with(row, { ...records[row], [name]: marks });
const without = (names, name) => names.filter((each) => each !== name);

export class Labels {
  found = NOTHING_FOUND; // by the wrapper, on the open page
  fields = [];
  columns = [];

  constructor(setup) {
    this.setup = setup;
    this.adopt(setup.labels);
  }

  /** Takes labels from the project's file. Names that were known keep their order, and so their colours. */
  adopt({ pages, dropped }) {
    Object.assign(this, structuredClone({ pages, dropped }));
    const labelled = Object.values(this.pages);
    const kept = (names) => names.filter((name) => !dropped.includes(name));
    const inOrder = (known, names) => [...new Set([...known.filter((name) => names.includes(name)), ...names])];
    const columns = labelled.flatMap(({ records }) => records ?? []).flatMap(Object.keys);
    const fields = labelled.flatMap((labels) => Object.keys(labels.fields));
    this.fields = inOrder(this.fields, [...kept(this.setup.wrapper.fields), ...fields]);
    this.columns = inOrder(this.columns, columns.length ? columns : kept(this.setup.wrapper.columns));
  }

  /** The site's wrapper is left as it is until this is saved. */
  clear() {
    this.found = NOTHING_FOUND;
    this.adopt({ pages: {}, dropped: [...this.setup.wrapper.fields, ...this.setup.wrapper.columns] });
  }

  open(page) {
    this.page = page;
    this.found = NOTHING_FOUND;
  }

  get names() {
    return [...this.fields, ...this.columns];
  }

  get request() {
    return { pattern: this.setup.pattern, mended: this.setup.mended, pages: this.pages, dropped: this.dropped };
  }

  /** Whether every field on that page was marked or accepted. */
  isChecked(page) {
    const labels = this.pages[page];
    const hasRecords = !this.columns.length || Boolean(labels?.records && !labels.begun && !labels.unfinished.length);
    return Boolean(labels) && hasRecords && this.fields.every((name) => own(labels.fields, name));
  }

  isMarked(name) {
    return Boolean(own(this.pages[this.page]?.fields, name));
  }

  values(name) {
    return own(this.pages[this.page]?.fields, name) ?? own(this.found.fields, name) ?? [];
  }

  /** As they are shown: with the wrapper's guesses for what is not labelled yet. */
  get records() {
    const { records, filled } = this.found;
    const marked = this.markedRecords;
    if (this.isBegun && records.length > marked.length) return records;
    const unfinished = filled?.length === marked.length ? (this.pages[this.page]?.unfinished ?? []) : [];
    const guesses = (row) => Object.fromEntries(unfinished.map((name) => [name, filled[row][name] ?? []]));
    return marked.map((record, row) => ({ ...guesses(row), ...record }));
  }

  get #labels() {
    return (this.pages[this.page] ??= { fields: {}, ...structuredClone(NO_LIST) });
  }

  setValues(name, marks) {
    if (!this.fields.includes(name)) this.fields.push(name);
    this.#labels.fields[name] = marks;
  }

  /** What a new mark is added to: while a list is only begun, the wrapper's guesses are no labels. */
  get markedRecords() {
    return this.pages[this.page]?.records ?? this.found.records;
  }

  get isBegun() {
    return Boolean(this.pages[this.page]?.begun);
  }

  #markRecords(records) {
    this.#labels.records = records.filter((record) => Object.values(record).some((marks) => marks.length));
  }

  /** These are all of the page's records, with all their cells. */
  setRecords(records) {
    this.#markRecords(records);
    Object.assign(this.#labels, { begun: false, unfinished: [] });
  }

  /** The other records keep their labels, and the wrapper fills the column in. */
  addColumn(name, row, mark) {
    const isFirst = !this.markedRecords.length;
    this.#markRecords(isFirst ? [{ [name]: [mark] }] : withCell(this.markedRecords, row, name, [mark]));
    this.#labels.begun ||= isFirst;
    this.columns.push(name);
    for (const labels of Object.values(this.pages)) {
      if (labels.records?.some((record) => !own(record, name))) labels.unfinished.push(name);
    }
  }

  addRecord(row, name, mark) {
    this.#markRecords(this.markedRecords.toSpliced(row, 0, { [name]: [mark] }));
  }

  markCell(row, name, mark) {
    this.#markRecords(withCell(this.markedRecords, row, name, [mark]));
  }

  emptyCell(row, name) {
    this.setRecords(withCell(this.records, row, name, []));
  }

  useList({ columns, records }) {
    const names = columns.map((name) => (this.fields.includes(name) ? `item ${name}` : name));
    this.columns = names;
    this.setRecords(records.map((record) => Object.fromEntries(names.map((name, n) => [name, record[columns[n]] ?? []]))));
  }

  accept() {
    for (const name of this.fields) this.setValues(name, this.values(name));
    if (this.columns.length) this.setRecords(this.records);
  }

  /** What only the site's wrapper has is first labelled with what that finds here. False if it finds nothing. */
  #takeOver(name) {
    const labelled = Object.values(this.pages);
    if (this.columns.includes(name) && !labelled.some(({ records }) => records)) {
      if (!this.records.length) return false;
      this.setRecords(this.records);
    } else if (this.fields.includes(name) && !labelled.some(({ fields }) => own(fields, name))) {
      if (!this.values(name).length) return false;
      this.setValues(name, this.values(name));
    }
    return true;
  }

  /** With no new name, the field or column is removed. False if that needs a page on which it is found. */
  rename(name, newName) {
    if (!this.#takeOver(name) && (newName || without(this.columns, name).length < this.columns.length)) return false;
    const renamed = (names) => (newName ? names.map((each) => (each === name ? newName : each)) : without(names, name));
    const rekeyed = (marks) => Object.fromEntries(Object.entries(marks).flatMap(([key, listed]) => renamed([key]).map((each) => [each, listed])));
    [this.fields, this.columns] = [renamed(this.fields), renamed(this.columns)];
    const { fields, columns } = this.setup.wrapper;
    if ([...fields, ...columns].includes(name)) this.dropped = [...without(this.dropped, name), name].sort();
    for (const [page, labels] of Object.entries(this.pages)) {
      const list = { records: labels.records?.map(rekeyed) ?? null, unfinished: renamed(labels.unfinished) };
      Object.assign(labels, { fields: rekeyed(labels.fields) }, this.columns.length ? list : structuredClone(NO_LIST));
      if (!labels.records && !Object.keys(labels.fields).length) delete this.pages[page];
    }
    return true;
  }
}
