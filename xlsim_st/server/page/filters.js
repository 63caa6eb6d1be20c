// The filters above a review's rows.
import {$, button, element, isComposing, t} from "./dom.js";

const PAUSE = 200;  // milliseconds after typing

export class Filters {
  /** `changed` loads the rows again, and `left` moves the focus to them. */
  constructor(address, changed, left) {
    const labels = {all: t("All rows"), open: t("To review"), corrected: t("Corrected"), accepted: t("Accepted")};
    this.view = Object.keys(labels).find(view => view === address.get("view")) ?? "all";
    this.check = address.get("check") ?? "";
    this.buttons = Object.entries(labels).map(([view, label]) => {
      const node = button(label, () => {
        this.view = view;
        this.press();
        changed();
      });
      node.append(element("span", {className: "count"}));
      return Object.assign(node, {value: view});
    });
    $("#views").replaceChildren(...this.buttons);
    this.press();
    $("#check").onchange = event => {
      this.check = event.target.value;
      changed();
    };
    $("#order").value = address.get("by") === "file" ? "file" : "risk";
    $("#order").onchange = changed;
    $("#text").value = "";
    $("#text").oninput = () => {
      clearTimeout(this.typing);
      this.typing = setTimeout(changed, PAUSE);
    };
    $("#text").onkeydown = event => {
      if (isComposing(event) || !["Enter", "ArrowDown"].includes(event.key)) return;
      clearTimeout(this.typing);
      changed().then(left);
    };
  }

  press() {
    for (const node of this.buttons) node.ariaPressed = node.value === this.view;
  }

  draw({views, checks}) {
    for (const node of this.buttons) node.lastChild.textContent = views[node.value].toLocaleString("en");
    const counts = Object.entries({...this.check && {[this.check]: 0}, ...checks}).sort();
    if (this.drawn === String(counts)) return;
    this.drawn = String(counts);
    const options = counts.map(([check, count]) => new Option(`${t(check)} (${count.toLocaleString("en")})`, check));
    $("#check").replaceChildren(new Option(t("All checks"), ""), ...options);
    $("#check").value = this.check;
  }

  /** Without the text, which has no place in the browser's history. */
  address() {
    const by = $("#order").value;
    return {...this.view !== "all" && {view: this.view}, ...this.check && {check: this.check}, ...by !== "risk" && {by}};
  }

  values() {
    return {...this.address(), text: $("#text").value};
  }
}
