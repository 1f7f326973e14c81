// Talks to the server, and shows what went wrong.

/** Throws an error whose message is for the user. */
export async function fetched(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("The server does not answer. Is ontomill serve still running?");
  });
  if (!response.ok) throw new Error((await response.text()).trim());
  return response;
}

/** A body is posted: a file as it is, and anything else as JSON. */
export async function ask(path, body) {
  const json = { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const posted = { method: "POST", ...(body instanceof Blob ? { body } : json) };
  const response = await fetched(`/_/${path}`, body === undefined ? {} : posted);
  return response.headers.get("Content-Type")?.includes("json") && response.status !== 204
    ? response.json()
    : response.text();
}

/** With no text, the notice is hidden. */
export function tell(notice, text = "") {
  notice.textContent = text;
  notice.hidden = !text;
}

/** For an error that has no place of its own on the page. */
export function tellAtTop(text) {
  const notice = document.getElementById("top-notice") ?? document.createElement("p");
  Object.assign(notice, { id: "top-notice", className: "notice bad", role: "alert" });
  document.querySelector("main").prepend(notice);
  tell(notice, text);
  notice.scrollIntoView();
}

/** `asked` is a RunRequest, as in views/building/runs.py. */
export function startRun(asked) {
  return ask("run", asked).then(() => location.assign("/runs"), (error) => tellAtTop(error.message));
}
