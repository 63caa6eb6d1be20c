// The tab that searches the served indexes.
import {call} from "./api.js";
import {$, element, own, t} from "./dom.js";
import {lang} from "./language.js";
import {attempt, dismiss} from "./notice.js";

const TOP = 10, SUGGESTIONS = 3;  // of an index's hits, and of those among them that are no answer
let names = [], turn = 0;

const languageOf = text => Draw.direction(text) === "rtl" ? "ug" : "zh";
const plain = text => Draw.side(text, [], languageOf(text));

/** A memory's findings are between the query and the row's side in the other language. */
function sides({query, text, counterpart, findings}) {
  if (counterpart === null) return [plain(text)];
  const [zh, ug] = /\p{sc=Han}/u.test(text) && languageOf(text) === "zh" ? [text, counterpart] : [counterpart, text];
  const asked = /\p{sc=Han}/u.test(query) && languageOf(query) === "zh" ? "zh" : "ug";
  const side = (words, name) => Draw.side(words, name === asked ? [] : findings ?? [], name);
  const row = element("div", {className: "sides"}, side(zh, "zh"), side(ug, "ug"));
  if (!findings?.length) return [row];
  const marked = element("div", {className: "line asked"}, element("span", {className: "tag"}, t("Your text")), Draw.side(query, findings, asked));
  return [row, element("footer", {}, marked, Draw.findings(findings))];
}

function drawHit(hit) {
  const verdict = hit.is_answer ? "match" : "unchecked";
  const fields = Object.entries(hit.fields)
    .filter(([, value]) => value !== "" && value !== null && value !== hit.counterpart)
    .flatMap(([name, value]) => [element("dt", {}, own(name)), element("dd", {}, own(value.trim?.() ?? JSON.stringify(value)))]);
  const head = element("header", {},
    element("span", {className: `badge ${verdict}`}, hit.is_answer ? t("Answer") : t("Not an answer")),
    element("span", {className: "faint"}, t("Score"), " ", own(hit.score.toFixed(2))),
    own(hit.source, "faint name"));
  const rest = fields.length ? [element("dl", {}, ...fields)] : [];
  return Draw.link(element("article", {className: `row card ${verdict}`}, head, ...sides(hit), ...rest));
}

async function search() {
  const mine = ++turn, chosen = $("#index").value ? [$("#index").value] : names;
  const found = await Promise.all(chosen.map(index => call("POST", "search", {query: $("#query").value, index, top: TOP, lang})));
  if (mine !== turn) return;
  const groups = found.map(({results}, at) => {
    const answers = results.filter(hit => hit.is_answer), others = results.filter(hit => !hit.is_answer);
    return {name: chosen[at], answered: answers.length > 0, hits: [...answers, ...others.slice(0, SUGGESTIONS)]};
  });
  groups.sort((a, b) => b.answered - a.answered || (b.hits[0]?.score ?? -1) - (a.hits[0]?.score ?? -1));
  $("#hits").replaceChildren(...groups.flatMap(({name, answered, hits}) => [
    ...groups.length > 1 ? [element("h2", {}, own(name))] : [],
    ...answered ? [] : [element("p", {className: "faint"}, t("Nothing is close enough to be an answer."))],
    ...hits.map(drawHit),
  ]));
}

export async function openSearch() {
  const {indexes} = await call("GET", "info"), before = $("#index").value;
  names = indexes.map(index => index.name);
  const options = indexes.map(({name, rows}) => new Option(`${name} (${rows.toLocaleString("en")})`, name, false, name === before));
  $("#index").replaceChildren(...names.length > 1 ? [new Option(t("All indexes"), "")] : [], ...options);
  $("#no-index").textContent = t("No index is served. Start the server with {command}.", {command: "xlsim serve --index DIR"});
  $("#no-index").hidden = names.length > 0;
  $("#search-form").hidden = !names.length;
  $("#query").focus();
}

$("#search-form").onsubmit = async event => {
  event.preventDefault();
  dismiss();
  $("#hits").ariaBusy = "true";
  await attempt(search);
  $("#hits").ariaBusy = null;
};
