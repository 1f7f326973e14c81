// The saved page in its sandbox. No script runs in there: this one listens and paints from outside.

const LOWEST_IN_VIEW = 0.9; // of the frame's height, like the next
const REVEALED_AT = 0.15;

const folded = (text) => text.replace(/\s+/g, " ").trim();

export class PageFrame {
  #frame;
  #hovered;
  #nodes = new Map();

  /** `onPick` is given {element, text} for a click or a selection. */
  constructor(frame, onPick) {
    this.#frame = frame;
    this.onPick = onPick;
  }

  get #page() {
    return this.#frame.contentDocument;
  }

  async load(url) {
    const loaded = new Promise((resolve) => this.#frame.addEventListener("load", resolve, { once: true }));
    this.#frame.contentWindow.location.replace(url); // no entry in the history
    await loaded;
    const numbered = [...this.#page.querySelectorAll("[data-node]")];
    this.#nodes = new Map(numbered.map((element) => [Number(element.dataset.node), element]));
    this.#page.addEventListener("mouseover", (event) => this.#hover(event.target.closest("[data-node]:not(body)")));
    this.#page.documentElement.addEventListener("mouseleave", () => this.#hover(null));
    this.#page.addEventListener("mouseup", (event) => event.button === 0 && this.#pick(event));
  }

  #hover(element) {
    this.#hovered?.removeAttribute("data-hover");
    element?.setAttribute("data-hover", "");
    this.#hovered = element;
  }

  #pick(event) {
    const selection = this.#page.getSelection();
    const range = selection.isCollapsed ? null : selection.getRangeAt(0);
    const holder = range?.commonAncestorContainer ?? event.target;
    const element = (holder.closest ? holder : holder.parentElement).closest("[data-node]");
    if (!element) return;
    const text = range?.toString() ?? (this.#textUnder(event, element) ?? element).textContent;
    selection.removeAllRanges();
    this.onPick({ element, text: folded(text) });
  }

  /** In "<b>Price:</b> $9" a click on the number means the number alone. */
  #textUnder({ clientX, clientY }, element) {
    const range = this.#page.createRange();
    const isUnder = (box) => box.left <= clientX && clientX <= box.right && box.top <= clientY && clientY <= box.bottom;
    return [...element.childNodes].find((child) => {
      range.selectNode(child);
      return child.nodeType === Node.TEXT_NODE && folded(child.data) && [...range.getClientRects()].some(isUnder);
    });
  }

  /** The next larger pick: all of the element's text, or else that of the nearest one around it with more. */
  wider({ element, text }) {
    let outer = element;
    while (folded(outer.textContent) === text && outer.parentElement.closest("[data-node]")) {
      outer = outer.parentElement.closest("[data-node]");
    }
    return { element: outer, text: folded(outer.textContent) };
  }

  /** Which of the records lies nearest to the mark in the tree; -1 if it, or each of them, is not on the page. */
  nearestRecord(records, mark) {
    const element = this.#elementOf(mark);
    const elements = records.map((record) => Object.values(record).flat().map((own) => this.#elementOf(own)));
    for (let around = element; around; around = around.parentElement) {
      const within = elements.map((own, row) => ({ row, own: own.filter((each) => each && around.contains(each)) }));
      const found = within.filter(({ own }) => own.length);
      const precedes = (each) => !(element.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_FOLLOWING);
      if (found.length) return (found.findLast(({ own }) => own.some(precedes)) ?? found[0]).row;
    }
    return -1;
  }

  /** Whether the nearest element around the mark that holds a record holds just one of several. */
  isInRecord(records, mark) {
    const elements = records.map((record) => Object.values(record).flat().map((own) => this.#elementOf(own)));
    for (let around = this.#elementOf(mark); around; around = around.parentElement) {
      const held = elements.filter((own) => own.some((each) => each && around.contains(each))).length;
      if (held) return held === 1 && records.length > 1;
    }
    return false;
  }

  #elementOf(mark) {
    return this.#nodes.get(mark.node) ?? this.#rangeOf(mark)?.startContainer.parentElement;
  }

  /** `groups` maps the name of a highlight in the page's style sheet to its marks. */
  paint(groups) {
    const { CSS, Highlight } = this.#frame.contentWindow;
    CSS.highlights.clear();
    for (const outlined of this.#page.querySelectorAll("[data-picked]")) outlined.removeAttribute("data-picked");
    for (const [name, marks] of groups) {
      const highlight = CSS.highlights.get(name) ?? new Highlight();
      for (const range of marks.map((mark) => this.#rangeOf(mark)).filter(Boolean)) highlight.add(range);
      CSS.highlights.set(name, highlight);
      if (name === "picked") this.#nodes.get(marks[0]?.node)?.closest("img")?.setAttribute("data-picked", "");
    }
  }

  /** Scrolls to the first of the marks that can be seen, unless it is in view. */
  reveal(marks) {
    for (const mark of marks) {
      const box = this.#rangeOf(mark)?.getBoundingClientRect();
      if (box?.height) return this.#scrollTo(box);
    }
  }

  /** Without its style sheets, a page begins with screens of menus. */
  revealContent() {
    const headings = [...this.#page.querySelectorAll("h1, main")];
    const box = headings.map((heading) => heading.getBoundingClientRect()).find(({ height }) => height);
    if (box) this.#scrollTo(box);
  }

  #scrollTo({ top }) {
    const view = this.#frame.contentWindow;
    if (top < 0 || top > view.innerHeight * LOWEST_IN_VIEW) view.scrollBy(0, top - view.innerHeight * REVEALED_AT);
  }

  /** White space is ignored, since the wrapper and the browser put it in different places. */
  #rangeOf({ node, text, attribute }) {
    const scope = node === null ? this.#page.body : this.#nodes.get(node);
    if (!scope) return null;
    const range = this.#page.createRange();
    const wanted = text.replace(/\s/g, "");
    const start = attribute || !wanted ? -1 : scope.textContent.replace(/\s/g, "").indexOf(wanted);
    if (start < 0) {
      range.selectNodeContents(scope);
      return node === null ? null : range;
    }
    range.setStart(...this.#placeOf(scope, start));
    const [last, offset] = this.#placeOf(scope, start + wanted.length - 1);
    range.setEnd(last, offset + 1);
    return range;
  }

  /** The text node and offset of the character that has `before` visible characters before it. */
  #placeOf(scope, before) {
    const walker = this.#page.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
    let left = before;
    while (walker.nextNode()) {
      const visible = [...walker.currentNode.data.matchAll(/\S/g)];
      if (left < visible.length) return [walker.currentNode, visible[left].index];
      left -= visible.length;
    }
  }
}
