// What the user has marked. It stays in this browser, so a reload loses nothing.
//
// A mark is {text, node, attribute}. A page's labels are {fields: {name: [mark]}, records: [{name: [mark]}] | null},
// with isBegun set while these are only the first records of its list.

const NOTHING_FOUND = { fields: {}, records: [], warnings: [] };
const own = (object, name) => (object && Object.hasOwn(object, name) ? object[name] : undefined);
const withCell = (records, row, name, marks) => records.with(row, { ...records[row], [name]: marks });

export class Labels {
  #key;
  found = NOTHING_FOUND; // by the wrapper, on the open page

  constructor({ project, pattern, pages }) {
    this.#key = `labels-1 ${project} ${pattern}`;
    this.pattern = pattern;
    this.clear();
    Object.assign(this, JSON.parse(localStorage.getItem(this.#key)));
    this.pages = Object.fromEntries(Object.entries(this.pages).filter(([name]) => pages.includes(name)));
    this.open(pages.includes(this.page) ? this.page : pages[0]);
  }

  clear() {
    Object.assign(this, { fields: [], columns: [], pages: {}, found: NOTHING_FOUND });
  }

  keep() {
    const { fields, columns, pages, page } = this;
    localStorage.setItem(this.#key, JSON.stringify({ fields, columns, pages, page }));
  }

  open(page) {
    this.page = page;
    this.found = NOTHING_FOUND;
  }

  get names() {
    return [...this.fields, ...this.columns];
  }

  get request() {
    return { pattern: this.pattern, pages: this.pages };
  }

  /** Whether every field on that page was marked or accepted. */
  isChecked(page) {
    const labels = this.pages[page];
    const hasRecords = !this.columns.length || Boolean(labels?.records && !labels.isBegun);
    return Boolean(labels) && hasRecords && this.fields.every((name) => own(labels.fields, name));
  }

  isMarked(name) {
    return Boolean(own(this.pages[this.page]?.fields, name));
  }

  values(name) {
    return own(this.pages[this.page]?.fields, name) ?? own(this.found.fields, name) ?? [];
  }

  get records() {
    return this.isBegun && this.found.records.length > this.markedRecords.length ? this.found.records : this.markedRecords;
  }

  get #labels() {
    return (this.pages[this.page] ??= { fields: {}, records: null });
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
    return Boolean(this.pages[this.page]?.isBegun);
  }

  setRecords(records, isBegun = false) {
    const filled = records.filter((record) => Object.values(record).some((marks) => marks.length));
    Object.assign(this.#labels, { records: filled, isBegun });
  }

  /** The list is begun again from this record, since no other has the column yet. */
  addColumn(name, row, mark) {
    const record = { ...this.markedRecords[row], [name]: [mark] };
    this.columns.push(name);
    for (const labels of Object.values(this.pages)) Object.assign(labels, { records: null, isBegun: false });
    this.setRecords([record], true);
  }

  addRecord(row, name, mark) {
    this.setRecords(this.markedRecords.toSpliced(row, 0, { [name]: [mark] }), this.isBegun);
  }

  markCell(row, name, mark) {
    this.setRecords(withCell(this.markedRecords, row, name, [mark]), this.isBegun);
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

  /** With no new name, the field or column is removed. */
  rename(name, newName) {
    const renamed = (names) => names.flatMap((each) => (each !== name ? [each] : newName ? [newName] : []));
    [this.fields, this.columns] = [renamed(this.fields), renamed(this.columns)];
    for (const [page, labels] of Object.entries(this.pages)) {
      for (const marks of [labels.fields, ...(labels.records ?? [])]) {
        if (newName && own(marks, name)) marks[newName] = marks[name];
        delete marks[name];
      }
      if (!this.columns.length) Object.assign(labels, { records: null, isBegun: false });
      if (!labels.records && !Object.keys(labels.fields).length) delete this.pages[page];
    }
  }
}
