// Adds files and addresses to the project, and goes on to a run or to the labelling editor.

import { ask, tell } from "./requests.js";

const MAX_FILE_BYTES = 4 << 20; // as in app.py

function onSubmit(id, work) {
  const form = document.getElementById(id);
  const problem = form.querySelector("[role=alert]");
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    tell(problem);
    event.submitter.ariaBusy = "true";
    await work(form.elements, event.submitter.value).catch((error) => tell(problem, error.message));
    event.submitter.ariaBusy = null;
  });
}

/** One that fails does not keep the others out. Gives the folders that they went into. */
async function addEach(items, add) {
  const [folders, problems] = [new Set(), []];
  for (const item of items) await add(item).then(({ folder }) => folders.add(folder), ({ message }) => problems.push(message));
  if (problems.length) throw new Error([...problems, folders.size ? "The others were added." : ""].join("\n"));
  return [...folders];
}

const label = ([folder]) => location.assign(`/label?${new URLSearchParams({ pages: `${folder}/*` })}`);
const run = (asked) => ask("run", asked).then(() => location.assign("/runs"));

onSubmit("add-addresses", async ({ addresses }, wish) => {
  const listed = addresses.value.split(/\s+/).filter(Boolean);
  if (wish === "label") label(await addEach(listed, (address) => ask("pages/fetch", { address })));
  else await run({ addresses: listed });
});

onSubmit("add-files", async ({ files, folder }, wish) => {
  const folders = await addEach(files.files, async (file) => {
    if (file.size > MAX_FILE_BYTES) throw new Error(`${file.name} is larger than 4 MB. Give its path to ontomill run.`);
    return ask(`pages/add?${new URLSearchParams({ name: file.name, folder: folder.value })}`, file);
  });
  await (wish === "label" ? label(folders) : run({ folders }));
});
