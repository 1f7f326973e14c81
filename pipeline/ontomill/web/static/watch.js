// Edits the watch-list. Only what was added and removed is sent, so that two tabs keep each other's names.

import { ask, tellAtTop } from "./requests.js";

const send = (path, body) => ask(path, body).then(() => location.reload(), (error) => tellAtTop(error.message));
const lines = (text) => new Set(text.split("\n").map((line) => line.trim()).filter(Boolean));

function onSubmit(id, editOf) {
  document.getElementById(id)?.addEventListener("submit", (event) => {
    event.preventDefault();
    send("watch", editOf(event.target.elements));
  });
}

for (const button of document.querySelectorAll("[data-watch]")) {
  button.addEventListener("click", () => send("watch", JSON.parse(button.dataset.watch)));
}
onSubmit("watch-one", ({ added }) => ({ add: [added.value] }));
onSubmit("watch-all", ({ listed }) => {
  const [before, after] = [lines(listed.defaultValue), lines(listed.value)];
  return { add: [...after].filter((name) => !before.has(name)), remove: [...before].filter((name) => !after.has(name)) };
});
document.getElementById("watch-table")?.addEventListener("change", ({ target: { files: [file] } }) => {
  if (file) send(`watch/table?${new URLSearchParams({ name: file.name })}`, file);
});
