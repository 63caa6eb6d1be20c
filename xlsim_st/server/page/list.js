// A review's rows, a page at a time, so that its length does not matter.
import {call} from "./api.js";
import {$, t} from "./dom.js";
import {lang} from "./language.js";
import {attempt} from "./notice.js";
import {RowView} from "./row.js";

const PAGE = 50;

export class List {
  order = [];
  page = 0;
  views = new Map();  // by row number
  isInUse = false;
  turn = 0;  // an answer to an earlier turn is dropped

  constructor(id, decisions, signal, turned) {
    Object.assign(this, {id, decisions, signal, turned});
    $("#rows").replaceChildren();
    $("#rows").addEventListener("focusin", () => this.isInUse = true, {signal});
    addEventListener("scroll", () => this.isInUse ||= scrollY > 0, {signal});
    $("#previous").onclick = () => this.flip(-1);
    $("#next").onclick = () => this.flip(1);
  }

  async load(filters, page) {
    const turn = ++this.turn;
    const order = await call("GET", `reviews/${this.id}/order?${new URLSearchParams(filters)}`);
    if (turn !== this.turn) return;
    this.order = order;
    await this.show(Math.min(page, this.lastPage));
  }

  get lastPage() {
    return Math.max(Math.ceil(this.order.length / PAGE) - 1, 0);
  }

  async show(page) {
    const turn = ++this.turn, start = page * PAGE, numbers = this.order.slice(start, start + PAGE);
    const query = new URLSearchParams([["lang", lang], ...numbers.map(number => ["number", number])]);
    await this.decisions.settled;
    const rows = numbers.length ? await call("GET", `reviews/${this.id}/rows?${query}`) : [];
    if (turn !== this.turn || this.signal.aborted) return;
    this.page = page;
    this.isInUse = page > 0;
    this.views = new Map(rows.map(row => [row.number, new RowView(row, this.decisions)]));
    $("#rows").replaceChildren(...[...this.views.values()].map(view => view.node));
    $("#none").hidden = rows.length > 0 || !$("#working").hidden;
    $("#pages").hidden = !this.lastPage;
    $("#previous").disabled = page === 0;
    $("#next").disabled = page === this.lastPage;
    const place = {first: start + 1, last: start + rows.length, total: this.order.length};
    $("#place").textContent = t("Rows {first} to {last} of {total}", place);
    this.turned(page);
  }

  update(rows) {
    for (const row of rows) this.views.get(row.number)?.draw(row);
  }

  /** The row that holds the focus. */
  get current() {
    return [...this.views.values()].find(view => view.node.contains(document.activeElement));
  }

  async focus(number) {
    const at = this.order.indexOf(number);
    if (at < 0) return;
    if (!this.views.has(number)) await attempt(() => this.show(Math.floor(at / PAGE)));
    this.views.get(number)?.focus();
  }

  step(by) {
    const current = this.current;
    return this.focus(this.order[current ? this.order.indexOf(current.row.number) + by : this.page * PAGE]);
  }

  flip(by) {
    return this.focus(this.order[(this.page + by) * PAGE]);
  }
}
