// What the user has marked. It stays in this browser, so a reload loses nothing.
//
// A mark is {text, node, attribute}. A page's labels are {fields: {name: [mark]}, records: [{name: [mark]}] | null}.

const NOTHING_FOUND = { fields: {}, records: [], warnings: [] };
const own = (object, name) => (object && Object.hasOwn(object, name) ? object[name] : undefined);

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
    const hasRecords = !this.columns.length || Boolean(labels?.records);
    return Boolean(labels) && hasRecords && this.fields.every((name) => own(labels.fields, name));
  }

  isMarked(name) {
    return Boolean(own(this.pages[this.page]?.fields, name));
  }

  values(name) {
    return own(this.pages[this.page]?.fields, name) ?? own(this.found.fields, name) ?? [];
  }

  get records() {
    return this.pages[this.page]?.records ?? this.found.records;
  }

  get #labels() {
    return (this.pages[this.page] ??= { fields: {}, records: null });
  }

  setValues(name, marks) {
    if (!this.fields.includes(name)) this.fields.push(name);
    this.#labels.fields[name] = marks;
  }

  setRecords(records) {
    this.#labels.records = records.filter((record) => Object.values(record).some((marks) => marks.length));
  }

  setCell(row, column, marks) {
    this.setRecords(this.records.with(row, { ...this.records[row], [column]: marks }));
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
      if (!this.columns.length) labels.records = null;
      if (!labels.records && !Object.keys(labels.fields).length) delete this.pages[page];
    }
  }
}
