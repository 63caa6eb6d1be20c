// The tab that compares two sentences.
import {call} from "./api.js";
import {$, element, isComposing, own, t} from "./dom.js";
import {lang} from "./language.js";
import {attempt, dismiss} from "./notice.js";

const form = $("#compare-form");
let turn = 0;

async function compare() {
  const mine = ++turn;
  const {results: [result]} = await call("POST", "check", {pairs: [[form.zh.value, form.ug.value]], lang});
  if (mine !== turn) return;
  const score = result.score === null ? [] : [element("span", {className: "faint"}, t("Score"), " ", own(result.score.toFixed(2)))];
  $("#comparison").replaceChildren(Draw.link(element(
    "article", {className: `row card ${result.verdict}`},
    element("header", {}, Draw.badge(result.verdict), ...score),
    element("div", {className: "sides"}, ...["zh", "ug"].map(name => Draw.side(result[name], result.findings, name))),
    element("footer", {}, ...result.findings.length ? [Draw.findings(result.findings)] : []),
  )));
}

form.onsubmit = async event => {
  event.preventDefault();
  dismiss();
  $("#comparison").ariaBusy = "true";
  await attempt(compare);
  $("#comparison").ariaBusy = null;
};

form.onkeydown = event => {
  if (event.key !== "Enter" || event.shiftKey || isComposing(event) || !event.target.matches("textarea")) return;
  event.preventDefault();
  form.requestSubmit();
};

// Uyghur may be typed in Latin or Cyrillic script.
form.ug.oninput = () => form.ug.dir = form.ug.value.trim() ? Draw.direction(form.ug.value) : "rtl";
