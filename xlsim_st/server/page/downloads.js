// What a reviser takes away.
import {send} from "./api.js";
import {$, button, element, fileName, t} from "./dom.js";
import {attempt, dismiss} from "./notice.js";

// A plain link could not carry the token.
async function save(path) {
  const response = await send("GET", path);
  const download = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  const href = URL.createObjectURL(await response.blob());
  element("a", {href, download}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** `prepare` says whether all the work has reached the server. */
export function showDownloads({id, files}, prepare) {
  const choices = [
    ...files.map((name, at) => [at + 1, fileName(name), t("Your file, with your corrections and nothing else changed")]),
    ["baseline", t("Baseline"), t("The findings that you accepted, for {command}", {command: "xlsim check --baseline"})],
    ["labels", t("Labelled pairs"), t("Your decisions, for {command}", {command: "xlsim train"})],
    ["tsv", t("All pairs as a table"), "TSV"],
    ["tmx", t("All pairs as a translation memory"), "TMX"],
  ];
  $("#download-list").replaceChildren(...choices.map(([kind, name, purpose]) => {
    const node = button(element("strong", {}, name), async () => {
      dismiss();
      node.ariaBusy = "true";
      if (await prepare()) await attempt(() => save(`reviews/${id}/downloads/${kind}`));
      node.ariaBusy = null;
    }, "choice");
    node.append(element("span", {className: "faint small"}, purpose));
    return Object.assign(node, {value: kind});
  }));
  $("#downloads").showModal();
}
