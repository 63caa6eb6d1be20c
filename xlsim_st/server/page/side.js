// One side of a row: its marked text, and the box in which it is corrected.
import {element, isComposing, t} from "./dom.js";
import {drafts} from "./saved.js";

/** Where a click put the caret in `node`, or null if it selected some text. */
function clicked(node) {
  const selection = getSelection(), before = new Range();
  if (!selection.isCollapsed) return null;
  before.selectNodeContents(node);
  if (node.contains(selection.anchorNode)) before.setEnd(selection.anchorNode, selection.anchorOffset);
  return before.toString().length;
}

export class SideView {
  box = null;

  constructor(view, name) {
    Object.assign(this, {view, name, shown: element("div")});
    this.node = element("div", {className: `cell ${name}`}, this.shown);
  }

  get key() {
    return [this.view.decisions.id, this.view.row.number, this.name];
  }

  draw() {
    const {row} = this.view, {name} = this;
    const findings = row.findings.map(each => each.accepted ? {...each, zh: [], ug: []} : each);
    const text = Draw.side(row[name], findings, name);
    text.onclick = () => clicked(text) === null || this.edit(clicked(text));
    const was = row.was[name] ? [element("del", {}, Draw.side(row.was[name], [], name))] : [];
    this.shown.replaceChildren(text, ...was);
    const draft = drafts.get(...this.key);
    if (draft === null) this.close();
    else if (!this.box) this.open(draft);
  }

  open(value) {
    const dir = value.trim() ? Draw.direction(value) : {zh: "ltr", ug: "rtl"}[this.name];
    const ariaLabel = this.name === "zh" ? t("Chinese") : t("Uyghur");
    const box = this.box = element("textarea", {className: "side", lang: this.name, dir, value, ariaLabel, spellcheck: false});
    box.oninput = () => drafts.set(...this.key, box.value);
    // Leaving for another window, as to look a word up, is not the end of a correction.
    box.onblur = () => this.box === box && !box.readOnly && document.hasFocus() && this.save();
    box.onkeydown = event => {
      if (isComposing(event) || event.shiftKey || !["Enter", "Escape"].includes(event.key)) return;
      event.preventDefault();
      if (event.key === "Escape") {
        drafts.remove(...this.key);
        this.close();
      }
      this.view.node.focus({preventScroll: true});
    };
    const hint = element("small", {className: "faint"}, t("Enter saves. Shift+Enter starts a new line. Esc cancels."));
    this.node.append(this.editor = element("div", {className: "editor"}, box, hint));
  }

  close() {
    this.box = null;
    this.editor?.remove();
  }

  /** With the caret at `at`, or else after the first marked words. */
  edit(at) {
    const {row} = this.view, text = row[this.name];
    if (!this.box) {
      drafts.set(...this.key, text);
      this.open(text);
      const end = row.findings.find(each => !each.accepted && each[this.name].length)?.[this.name][0][1];
      at ??= Array.from(text).slice(0, end).join("").length;
      this.box.setSelectionRange(at, at);
    }
    this.box.focus();
  }

  async save() {
    const {box, name, key, view} = this;
    if (box.value === view.row[name].replace(/\r\n?/g, "\n")) {
      drafts.remove(...key);
      return this.close();
    }
    box.readOnly = true;
    await view.submit(row => view.decisions.correction(row, {[name]: box.value}));
    box.readOnly = false;
  }
}
