// Draws a tree from markup.py, patching it in place, and reports what is tapped or submitted in it.
import { h } from "vue";

const DOUBLE_TAP = { milliseconds: 500, pixels: 30 };
let lastTap = { timeStamp: -Infinity };

const draw = (node) => (typeof node === "string" ? node : h(node[0], { ...node[1] }, node[2].map(draw)));

// The next fighter's moves can be drawn between the two halves of a double tap, so the revision won't catch it.
function isSecondTap(event) {
  if (!event.detail) return false;
  const soon = event.timeStamp - lastTap.timeStamp < DOUBLE_TAP.milliseconds;
  const near = Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY) < DOUBLE_TAP.pixels;
  if (soon && near) return true;
  lastTap = event;
  return false;
}

// A named form gives the name and the value of each field that is filled in.
function wordsIn(form) {
  const fields = [...new FormData(form)];
  if (!form.classList.contains("named")) return fields.map(([, value]) => value);
  return fields.filter(([, value]) => value).flat();
}

// Browsers keep the clipboard from pages on plain HTTP, but still let them copy a selection.
async function copy(button) {
  const field = button.parentElement.querySelector("input, textarea");
  field.select();
  const copied = await (navigator.clipboard?.writeText(field.value) ?? Promise.reject()).then(
    () => true,
    () => document.execCommand("copy"),
  );
  Quasar.Notify.create({ message: copied ? "Copied." : "It is selected. Copy it yourself.", timeout: 1500 });
  if (copied) field.dispatchEvent(new Event("copy", { bubbles: true }));
}

export default {
  props: { tree: String },
  emits: ["do"],
  computed: {
    nodes() {
      return JSON.parse(this.tree);
    },
  },
  methods: {
    report(action, value) {
      // The socket would send it later, to a fight that has moved on or a page that has been forgotten.
      if (document.body.classList.contains("offline")) return;
      const seen = document.querySelector("[data-revision]")?.dataset.revision;
      this.$emit("do", action, value, seen ? Number(seen) : null);
    },
    click(event) {
      const button = event.target.closest("button[data-do]");
      if (!button) return;
      const { do: action, value = "" } = button.dataset;
      if (action === "copy") copy(button);
      else if (action === "upload") document.querySelector(`[data-upload=${value}] input[type=file]`).click();
      else if (!(["line", "start"].includes(action) && isSecondTap(event))) this.report(action, value);
    },
    submit(event) {
      event.preventDefault();
      const { do: action, value = "" } = event.target.dataset;
      const words = wordsIn(event.target);
      if (words.length) this.report(action, [value, ...words].join(" ").trim());
    },
    input({ target }) {
      if (target.dataset.typing) this.report(target.dataset.typing, target.value);
    },
    copied({ target }) {
      const whole = target.selectionEnd - target.selectionStart >= target.value?.trim().length;
      if (whole && target.dataset.copied) this.report("copied", target.dataset.copied);
    },
    keydown(event) {
      if (event.repeat && event.key === "Enter") event.preventDefault();
    },
    clearTyping() {
      this.$el.querySelectorAll("form [name=text]").forEach((field) => (field.value = ""));
      this.$el.querySelectorAll("form.named").forEach((form) => form.reset());
    },
  },
  // When the control in use goes away, the keyboard carries on from what the region offers first.
  beforeUpdate() {
    this.hadFocus = this.$el.contains(document.activeElement);
  },
  updated() {
    if (this.hadFocus && !this.$el.contains(document.activeElement)) {
      (this.$el.querySelector("[data-first]") ?? this.$el.querySelector("button"))?.focus({ preventScroll: true });
    }
  },
  render() {
    const listeners = {
      onClick: this.click,
      onSubmit: this.submit,
      onInput: this.input,
      onCopy: this.copied,
      onKeydown: this.keydown,
    };
    return h("div", listeners, this.nodes.map(draw));
  },
};
