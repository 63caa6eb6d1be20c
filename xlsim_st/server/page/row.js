// One row of a review, and what can be done to it.
import {button, element, own, t} from "./dom.js";
import {SideView} from "./side.js";

export class RowView {
  constructor(row, decisions) {
    this.decisions = decisions;
    this.head = element("header");
    this.foot = element("footer");
    this.sides = {zh: new SideView(this, "zh"), ug: new SideView(this, "ug")};
    const sides = element("div", {className: "sides"}, this.sides.zh.node, this.sides.ug.node);
    this.node = Draw.link(element("article", {tabIndex: 0}, this.head, sides, this.foot));
    this.node.dataset.number = row.number;
    this.node.ariaLabel = t("row {row}", {row: row.row});
    this.draw(row);
  }

  draw(row = this.row) {
    this.row = row;
    const held = this.node.contains(document.activeElement);
    const corrected = Object.keys(row.was).length > 0, warned = row.findings.some(finding => !finding.accepted);
    this.node.className = `row card ${row.verdict === "match" && warned ? "warned" : row.verdict}`;
    this.head.replaceChildren(
      Draw.badge(row.verdict),
      element("span", {className: "faint"}, this.node.ariaLabel),
      ...row.names.map(name => own(name, "faint name")),
      ...corrected ? [element("span", {className: "tag"}, t("Corrected"))] : [],
      element("span", {className: "actions"},
        ...corrected ? [button(t("Restore the original"), () => this.restore(), "quiet")] : [],
        button(t("Edit"), () => this.correct(), "quiet")),
    );
    for (const side of Object.values(this.sides)) side.draw();
    const findings = Draw.findings(row.findings, finding => (
      button(finding.accepted ? t("Reopen") : t("Accept as it is"), () => this.toggle(finding))
    ));
    row.findings.forEach((finding, at) => findings.children[at].classList.toggle("accepted", finding.accepted));
    const fields = row.fields.map(([name, value]) => element("span", {dir: Draw.direction(name)}, own(name), ": ", own(value)));
    this.foot.replaceChildren(
      ...row.findings.length ? [findings] : [],
      ...fields.length ? [element("p", {className: "line faint small"}, ...fields)] : [],
    );
    if (held && !this.node.contains(document.activeElement)) this.node.focus({preventScroll: true});
  }

  focus() {
    this.node.focus({preventScroll: true});
    this.node.scrollIntoView({block: "nearest"});
  }

  /** `decide` is asked when its turn comes, so it sees what earlier decisions did to the row. */
  async submit(decide) {
    this.node.ariaBusy = "true";
    await this.decisions.make(this.row.number, () => decide(this.row));
    this.node.ariaBusy = null;
  }

  correct(source = false) {
    this.sides[source === (this.row.target === "zh") ? "ug" : "zh"].edit();
  }

  restore() {
    return this.submit(row => Object.keys(row.was).length ? this.decisions.correction(row, row.was) : null);
  }

  toggle(wanted) {
    return this.submit(row => this.decisions.toggling(row.findings.find(each => each.mark === wanted?.mark)));
  }

  acceptNext() {
    return this.submit(row => this.decisions.toggling(row.findings.find(each => !each.accepted)));
  }
}
