// Builds DOM nodes. Strings become text, never markup.

const FIELD_COLOURS = 6;

/** `properties` are DOM properties, such as className or onclick. A child that is false or missing is left out. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(Boolean));
  return made;
}

export function table(headings, rows) {
  const head = element("tr", {}, headings.map((heading) => element("th", { scope: "col" }, heading)));
  return element("table", {}, element("thead", {}, head), element("tbody", {}, rows));
}

export const quiet = (text) => element("span", { className: "quiet small" }, text);
export const colourClass = (position) => `field-${position % FIELD_COLOURS}`;
export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
