// The browser's half of keeper.py. It keeps a record for each entry in the tab's history: the newest
// address that the server gave, and the edits which that address does not hold yet.

// Browsers limit how often an address may change, so it can lag this far behind the record.
const ADDRESS_MILLISECONDS = 300;

const entry = history.state?.kept ?? reloadedEntry() ?? `kept-${Date.now()}-${Math.random()}`;
const here = location.pathname + location.search;
const record = { address: here, edits: [], count: 0, ...attempt(() => JSON.parse(sessionStorage.getItem(entry))) };
const isBehind = decodeURIComponent(record.address) !== decodeURIComponent(here);
let addressTimer = null;

function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

// If the address changes while a reload is under way, Chromium loads the old one, without its state.
function reloadedEntry() {
  const left = attempt(() => JSON.parse(sessionStorage.getItem("left")));
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  return isReload && left?.at >= performance.timeOrigin ? left.entry : null;
}

addEventListener("pagehide", () => {
  attempt(() => sessionStorage.setItem("left", JSON.stringify({ entry, at: Date.now() })));
});

// A record stays even when the address has caught up, since a reload may be under way from the old one.
function store() {
  document.documentElement.toggleAttribute("data-unheard", record.edits.length > 0);
  if (attempt(write)) return;
  // Storage is full, or forbidden. Other entries' addresses hold all that the server has heard.
  attempt(() => {
    Object.keys(sessionStorage).forEach((key) => key.startsWith("kept-") && sessionStorage.removeItem(key));
    write();
  });
}

function write() {
  sessionStorage.setItem(entry, JSON.stringify(record));
  return true;
}

function showAddress() {
  addressTimer = null;
  history.replaceState({ kept: entry }, "", record.address);
}

if (isBehind) {
  document.documentElement.hidden = true;
  showAddress();
  location.reload();
} else {
  history.replaceState({ kept: entry }, "");
}

// The first click may put another button under the pointer, such as the next fighter's Remove.
document.addEventListener(
  "click",
  (event) => event.detail > 1 && event.target.closest("button") && event.stopPropagation(),
  { capture: true },
);

export default {
  props: { address: String, heard: Number, names: Object },
  emits: ["typed", "replay"],
  mounted() {
    if (isBehind) return;
    window.keepEdit = this.keepEdit;
    record.edits.forEach((edit) => delete edit.id);
    if (record.edits.length) this.replay();
    store();
  },
  watch: { address: "saved", heard: "saved" },
  methods: {
    // Events that wait for the socket are sent in any order, and no tap may overtake these edits.
    replay() {
      document.body.inert = !window.did_handshake;
      if (window.did_handshake) this.$emit("replay", JSON.stringify(record.edits));
      else setTimeout(this.replay, 20);
    },
    keepEdit(id, value) {
      if (record.edits.at(-1)?.id === id) record.edits.pop();
      record.edits.push({ id, name: this.names[id], value, number: ++record.count });
      store();
      // A box or a list would otherwise show a choice only when the server had answered.
      const { props } = this.$root.elements[id];
      if ("model-value" in props) props["model-value"] = value;
      this.$emit("typed", record.count);
    },
    saved() {
      const isStillThere = (edit) => edit.id === undefined || edit.id in this.names;
      record.edits = record.edits.filter((edit) => edit.number > this.heard && isStillThere(edit));
      record.address = this.address;
      addressTimer ??= setTimeout(showAddress, ADDRESS_MILLISECONDS);
      store();
    },
  },
  render: () => null,
};
