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

const CONTROLS = "input, button, select, summary, a[href]";

/** Draws a panel again. The same control, or else the one in its place, gets the focus and what was being typed. */
export function keepingFocus(panel, children) {
  const before = document.activeElement;
  const place = [...panel.querySelectorAll(CONTROLS)].indexOf(before);
  if (place >= 0) before.onblur = null; // its removal is not the end of the typing
  panel.replaceChildren(...children());
  if (place < 0) return;
  const controls = [...panel.querySelectorAll(CONTROLS)];
  const same = controls.find((control) => control.ariaLabel && control.ariaLabel === before.ariaLabel);
  const after = same ?? controls[Math.min(place, controls.length - 1)];
  after?.focus({ preventScroll: true });
  if (after?.type === "text" && before.type === "text" && after.defaultValue === before.defaultValue) {
    after.value = before.value;
    after.setSelectionRange(before.selectionStart, before.selectionEnd);
  }
}
