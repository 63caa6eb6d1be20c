// What stands above a review's rows: its files, its totals and its progress.
import {$, element, t} from "./dom.js";
import {warn} from "./notice.js";
import {names} from "./shelf.js";

const VERDICTS = ["conflict", "unrelated", "unchecked", "match"];

function drawProgress({stage, views, total, sentences, failure}) {
  $("#working").hidden = stage === "done" || Boolean(failure);
  if (failure) warn(t("The check stopped"), failure);
  if (stage === "aligning") {
    $("#stage").textContent = t("Aligning: {count} sentences read", {count: sentences});
    $("#progress").removeAttribute("value");
  } else {
    $("#stage").textContent = t("Checked {count} of {total}", {count: views.all, total});
    Object.assign($("#progress"), {max: total || 1, value: views.all});
  }
}

export function drawHeading(summary) {
  $("#title").replaceChildren(...names(summary.files));
  const totals = VERDICTS.filter(verdict => summary.verdicts[verdict]).map(verdict => {
    const badge = Draw.badge(verdict);
    badge.append(" ", element("b", {}, summary.verdicts[verdict].toLocaleString("en")));
    return badge;
  });
  const remarks = [
    summary.aligned && t("Aligned sentence by sentence"),
    summary.terms && t("Glossary terms: {count}", {count: summary.terms}),
    summary.skipped && t("{count} skipped: locked, or only tags", {count: summary.skipped}),
  ].filter(Boolean).map(text => element("span", {className: "faint small"}, text));
  $("#verdicts").replaceChildren(...totals, ...remarks);
  $("#about").hidden = !summary.notes.length;
  $("#notes").replaceChildren(...summary.notes.map(note => element("li", {dir: "ltr"}, note)));
  drawProgress(summary);
}
