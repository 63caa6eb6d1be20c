// The HTML report's table, with its sorting and filters. It follows draw.js.
const PAGE = 100; // A browser stalls on a table of many thousand rows, so they are drawn a page at a time.
const {t, element} = Draw, $ = selector => document.querySelector(selector);
const [rows, layout, language] = ["#rows", "#layout", "#language"].map(id => JSON.parse($(id).textContent));
const boxes = [...document.querySelectorAll("[type=checkbox]")];
const collator = new Intl.Collator(["zh", "ug"], {numeric: true});
let kept = [];
Draw.speak(language);

function own(at, name = layout.header[at]) {
  const value = row => row.cells[at] ?? "";
  return {name, kind: "own", value, draw: row => element("bdi", {dir: Draw.direction(value(row))}, value(row))};
}

function side(kind, name) {
  const value = row => row.cells[layout[kind]];
  return {name, kind, value, draw: row => Draw.side(value(row), row.findings, kind)};
}

function number(key, name, digits) {
  const draw = row => element("bdi", {dir: "ltr"}, row[key]?.toFixed(digits) ?? "");
  return {name, kind: "number", value: row => row[key] ?? "", draw};
}

const placeNames = {file: t("File"), sheet: t("Sheet"), id: t("ID")};
const risk = number("risk", t("Risk"), 2);
const columns = [
  ...layout.places.map((key, at) => own(at, placeNames[key])),
  number("row", t("Row"), 0),
  {name: t("Verdict"), kind: "verdict", value: row => row.verdict, draw: row => Draw.badge(row.verdict)},
  side("zh", t("Chinese")),
  side("ug", t("Uyghur")),
  {name: t("Findings"), kind: "found", value: row => row.findings[0]?.check ?? "", draw: row => Draw.findings(row.findings)},
  risk,
  number("score", t("Score"), 3),
  ...[...layout.header.keys()]
    .filter(at => at >= layout.places.length && at !== layout.zh && at !== layout.ug && rows.some(row => row.cells[at]))
    .map(at => own(at)),
];

function showMore() {
  const body = $("tbody"), drawn = body.rows.length;
  for (const row of kept.slice(drawn, drawn + PAGE)) {
    const cells = columns.map(column => element("td", {className: column.kind}, column.draw(row)));
    body.append(Draw.link(element("tr", {}, ...cells)));
  }
  $("#more").hidden = body.rows.length === kept.length;
  $("#count").textContent = t("Pairs: {count} of {total}", {count: kept.length, total: rows.length});
}

function filter() {
  const verdicts = boxes.filter(box => box.checked).map(box => box.value);
  const check = $("#check").value, wanted = Draw.fold($("#search").value).trim();
  const text = row => row.text ??= Draw.fold([row.row, ...row.cells, ...row.findings.map(each => each.message)].join("\n"));
  kept = rows.filter(row => verdicts.includes(row.verdict)
    && (!check || row.findings.some(finding => check === "*" || finding.check === check))
    && (!wanted || text(row).includes(wanted)));
  $("tbody").replaceChildren();
  showMore();
}

function sort(column) {
  const before = column.heading.getAttribute("aria-sort");
  const sign = (before ? before === "ascending" : column === risk) ? -1 : 1;
  $("[aria-sort]")?.removeAttribute("aria-sort");
  column.heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const value = column.value, blank = row => value(row) === "";
  const compare = rows.every(row => !isNaN(value(row))) ? (a, b) => a - b : collator.compare;
  rows.sort((a, b) => blank(a) - blank(b) || sign * compare(value(a), value(b)) || a.order - b.order);
  filter();
}

const checks = new Map();
rows.forEach((row, order) => {
  row.order = order;
  for (const check of new Set(row.findings.map(finding => finding.check))) checks.set(check, (checks.get(check) ?? 0) + 1);
});
for (const [check, count] of [...checks].sort((a, b) => b[1] - a[1])) {
  $("#check").add(new Option(`${t(check)} (${count.toLocaleString("en")})`, check));
}
for (const box of boxes) {
  box.nextElementSibling.textContent = rows.filter(row => row.verdict === box.value).length.toLocaleString("en");
}
for (const column of columns) {
  column.heading = element("th", {className: column.kind, onclick: () => sort(column)}, element("button", {}, column.name));
  $("thead tr").append(column.heading);
}
$("#filters").oninput = filter;
$("#more").onclick = showMore;
new IntersectionObserver(seen => seen.at(-1).isIntersecting && showMore(), {rootMargin: "600px"}).observe($("#more"));
sort(risk);
