"use strict";
// Draws findings, for the HTML report and the review page. Text only ever enters the page as text nodes.
const Draw = (() => {
  let strings = new Map();

  /** Set the page's language, from what `language.page_strings` gave. */
  function speak(page) {
    strings = new Map(Object.entries(page.strings));
    Object.assign(document.documentElement, {lang: page.lang, dir: page.dir});
  }

  /** A string in the page's language. Numbers are grouped, and text keeps its own direction. */
  function t(template, values = {}) {
    const shown = value => typeof value === "number" ? value.toLocaleString("en") : `\u2068${value}\u2069`;
    return (strings.get(template) ?? template)
      .replace(/\{(\w+)\}/g, (field, name) => name in values ? shown(values[name]) : field);
  }

  function element(tag, properties = {}, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children);
    return node;
  }

  /** dir="auto" would set Uyghur that starts with a Latin name left to right. */
  function direction(text) {
    const count = script => text.match(script)?.length ?? 0;
    return count(/\p{sc=Arabic}/gu) > count(/\p{sc=Han}/gu) ? "rtl" : "ltr";
  }

  /** For text filters: widths, case, Arabic presentation forms and invisible marks make no difference. */
  function fold(text) {
    return text.normalize("NFKC").toLowerCase().replace(/[\p{Cf}\u0640]/gu, "");
  }

  function mark(words, covering, findings) {
    const own = [...new Set(covering.map(span => span.finding))].sort((a, b) => a - b);
    const node = element("mark", {title: own.map(at => findings[at].message).join("\n")}, words);
    node.className = own.some(at => findings[at].severity === "error") ? "error" : "warning";
    node.dataset.findings = own.join(" ");
    return node;
  }

  /** The text of one side, "zh" or "ug", with the findings' spans marked. Its textContent is `text`. */
  function side(text, findings, name) {
    const node = element("div", {className: "side", lang: name, dir: direction(text)});
    const points = Array.from(text), within = at => Math.min(Math.max(at, 0), points.length);
    const spans = findings
      .flatMap((each, finding) => each[name].map(([start, end]) => ({start: within(start), end: within(end), finding})))
      .sort((a, b) => a.start - b.start);
    const cuts = [...new Set([0, points.length, ...spans.flatMap(span => [span.start, span.end])])];
    let open = [], next = 0;
    cuts.sort((a, b) => a - b).forEach((cut, at) => {
      while (spans[next]?.start === cut) open.push(spans[next++]);
      const gaps = open.filter(span => span.start === span.end);
      if (gaps.length) node.append(mark("", gaps, findings));
      open = open.filter(span => span.end > cut);
      const words = points.slice(cut, cuts[at + 1]).join("");
      if (words) node.append(open.length ? mark(words, open, findings) : words);
    });
    return node;
  }

  /** `action(finding, index)` may return a node, such as a button, to end the finding's line with. */
  function findings(list, action = () => null) {
    const node = element("ul", {className: "findings"});
    list.forEach((finding, at) => {
      const check = element("span", {className: "check", title: `${finding.check}: ${t(finding.severity)}`}, t(finding.check));
      const message = element("span", {className: "message"}, finding.message);
      const item = node.appendChild(element("li", {className: finding.severity}, check, " ", message, action(finding, at) ?? ""));
      item.dataset.finding = at;
    });
    return node;
  }

  function badge(verdict) {
    return element("span", {className: `badge ${verdict}`}, t(verdict));
  }

  /** Within `row`, pointing at a finding or focusing in it picks out its own words. Call once a row. */
  function link(row) {
    const point = target => {
      const wanted = target?.closest("[data-finding]")?.dataset.finding;
      for (const each of row.querySelectorAll("mark[data-findings]")) {
        each.classList.toggle("pointed", each.dataset.findings.split(" ").includes(wanted));
      }
    };
    for (const type of ["pointerover", "focusin"]) row.addEventListener(type, event => point(event.target));
    for (const type of ["pointerleave", "focusout"]) row.addEventListener(type, () => point(null));
    return row;
  }

  return {speak, t, element, direction, fold, side, findings, badge, link};
})();
