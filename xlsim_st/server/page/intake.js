// The form that takes a reviser's files.
import {call} from "./api.js";
import {$, button, element, fileName, t} from "./dom.js";
import {attempt, dismiss, warn} from "./notice.js";
import {reviews} from "./saved.js";

const GLOSSARY = /\.tbx$|glossary|术语|術語|ئاتالغۇ/i;
const form = $("#intake");
let chosen = [];  // {file, field}, where the field is "files" or "glossary"

function draw() {
  $("#chosen").replaceChildren(...chosen.map(each => {
    const remove = button(t("Remove"), () => {
      chosen = chosen.filter(other => other !== each);
      draw();
      $("#files").focus();
    }, "quiet");
    const role = element("span", {className: "tag"}, each.field === "files" ? t("File") : t("Glossary"));
    return element("li", {className: "line"}, role, fileName(each.file.name), remove);
  }));
  const count = chosen.filter(each => each.field === "files").length;
  $("#pairing-field").hidden = count !== 2;
  $("#begin").disabled = count < 1 || count > 2;
  count > 2 ? warn(t("Choose one file, or two with one language each")) : dismiss();
}

function choose(files, field) {
  const hasOther = chosen.some(each => each.field === "files") || files.some(file => !GLOSSARY.test(file.name));
  for (const file of files) {
    const isGlossary = field === "glossary" || (hasOther && GLOSSARY.test(file.name));
    if (isGlossary) chosen = chosen.filter(each => each.field !== "glossary");
    chosen.push({file, field: isGlossary ? "glossary" : "files"});
  }
  draw();
  $("#begin").focus();
}

async function upload() {
  const {limits} = await call("GET", "info");
  if (chosen.reduce((size, each) => size + each.file.size, 0) > limits.upload) {
    throw new Error(t("The files are above the limit of {count} MiB.", {count: limits.upload / 2 ** 20}));
  }
  const body = new FormData(form);
  for (const {file, field} of chosen) body.append(field, file);
  const review = await call("POST", "reviews", body);
  reviews.add(review);
  chosen = [];
  form.reset();
  draw();
  location.hash = `review=${review.id}`;
}

form.onsubmit = async event => {
  event.preventDefault();
  $("#sending").hidden = !($("#begin").disabled = true);
  await attempt(upload, t("The files could not be read"));
  $("#sending").hidden = true;
  $("#begin").disabled = !chosen.length;
};

for (const input of [$("#files"), $("#glossary")]) {
  input.onchange = () => {
    choose([...input.files], input.id);
    input.value = "";
  };
}

// A file may be dropped anywhere: left to itself, the browser would open it in place of the page.
const target = event => event.target.closest?.(".drop") ?? $("#drop-files");
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, event => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    target(event).classList.toggle("over", type === "dragover");
    if (type !== "drop") return;
    location.hash = "";
    choose([...event.dataTransfer.files], target(event).querySelector("input").id);
  });
}
