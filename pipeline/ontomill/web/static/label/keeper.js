// Saves each change to the project's labels file, and takes in what another tab has saved there.

import { ask } from "../requests.js";

export class Keeper {
  #before;
  #queue = Promise.resolve();
  #waiting = 0;
  #hasFailed = false;

  /** `onNews` is called when the file had labels from elsewhere; `onState` is given a tone and a message. */
  constructor(labels, onNews, onState) {
    Object.assign(this, { labels, onNews, onState });
    this.restart();
    window.addEventListener("beforeunload", (event) => (this.#waiting || this.#hasFailed) && event.preventDefault());
    document.addEventListener("visibilitychange", () => document.hidden || this.keep());
    this.#takeOverFromBrowser();
  }

  /** From the labels that the server last sent with the setup. */
  restart() {
    this.#before = structuredClone(this.labels.setup.labels);
  }

  /** Resolves once the labels as they now are have been written, or that has failed. */
  keep() {
    this.#waiting++;
    return (this.#queue = this.#queue.then(() => this.#send()).finally(() => this.#waiting--));
  }

  async #send() {
    const { labels } = this;
    const current = () => JSON.stringify({ pages: labels.pages, dropped: labels.dropped });
    const sent = current();
    try {
      const kept = await ask("label/keep", { ...labels.request, before: this.#before });
      const isOvertaken = current() !== sent;
      this.#before = isOvertaken ? JSON.parse(sent) : kept.labels;
      this.#hasFailed = false;
      if (kept.replaced.length) this.onState("warn", `Another tab had marked ${kept.replaced.join(", ")}. Yours took its place.`);
      else this.onState("", "");
      if (isOvertaken || isSame(kept.labels, JSON.parse(sent))) return;
      labels.adopt(kept.labels);
      this.onNews();
    } catch (error) {
      this.#hasFailed = true;
      this.onState("bad", `Your marks are not saved. ${error.message}`);
    }
  }

  /** The first release kept labels in the browser alone. */
  #takeOverFromBrowser() {
    const { setup, pages } = this.labels;
    const key = `labels-1 ${setup.project} ${setup.pattern}`;
    const listed = Object.entries(JSON.parse(localStorage.getItem(key))?.pages ?? {});
    const usable = listed.filter(([name]) => setup.pages.includes(name) && !pages[name]);
    if (!usable.length) return;
    const converted = usable.map(([name, { fields, records, isBegun }]) => [name, { fields, records, begun: Boolean(isBegun), unfinished: [] }]);
    this.labels.adopt({ pages: { ...pages, ...Object.fromEntries(converted) }, dropped: this.labels.dropped });
    this.keep().then(() => this.#hasFailed || localStorage.removeItem(key));
  }
}

function isSame(first, second) {
  if (typeof first !== "object" || !first || !second) return first === second;
  const keys = Object.keys(first);
  return keys.length === Object.keys(second).length && keys.every((key) => isSame(first[key], second[key]));
}
