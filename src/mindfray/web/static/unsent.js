// What was begun on a fight's page and not yet sent outlasts a reload, Back or a lost connection.
// As the page goes, the tab stores which dialog is open and what each field holds. When the page
// returns, the server opens that dialog again and the fields are filled in.

const KEY = `unsent ${location.pathname}`;
const FIELDS = "input:not([readonly], [type=checkbox], [type=file]), textarea:not([readonly]), select";
const PATIENCE = 10_000;

// A field is known by its label and its question, and then by its place among those alike.
function fieldsIn(part) {
  const found = new Map();
  for (const field of part?.querySelectorAll(FIELDS) ?? []) {
    let name = `${field.getAttribute("aria-label")} ${field.dataset.question ?? ""}`;
    while (found.has(name)) name += "+";
    found.set(name, field);
  }
  return found;
}

const valuesIn = (part) => [...fieldsIn(part)].map(([name, field]) => [name, field.value]);

function fill(part, values) {
  const fields = fieldsIn(part);
  for (const [name, value] of values) {
    const field = fields.get(name);
    if (!field || field.value === value) continue;
    field.value = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    field.closest("details")?.setAttribute("open", "");
  }
}

async function until(find, deadline = Date.now() + PATIENCE) {
  while (!find() && Date.now() < deadline) await new Promise((wake) => setTimeout(wake, 50));
  return find();
}

const table = () => document.querySelector(".table");
const bookmark = () => document.querySelector(".dialog [data-reopen]");

function store() {
  const unsent = { table: valuesIn(table()) };
  if (bookmark()) {
    unsent.reopen = JSON.parse(bookmark().dataset.reopen);
    unsent.dialog = valuesIn(bookmark().closest(".dialog"));
  }
  sessionStorage.setItem(KEY, JSON.stringify(unsent));
}

async function restore(unsent) {
  fill(table(), unsent.table);
  if (unsent.reopen) {
    emitEvent("reopen", ...unsent.reopen);
    fill((await until(bookmark))?.closest(".dialog"), unsent.dialog);
  }
}

await until(() => window.socket?.connected, Infinity);
const unsent = JSON.parse(sessionStorage.getItem(KEY));
if (unsent) await restore(unsent);
// A phone may discard a hidden page without a `pagehide`.
document.addEventListener("visibilitychange", store);
addEventListener("pagehide", store);
