// The reviews that this browser knows of.
import {send} from "./api.js";
import {$, ask, button, element, fileName, t} from "./dom.js";
import {attempt} from "./notice.js";
import {reviews} from "./saved.js";

export function names(files) {
  return files.flatMap(name => [" + ", fileName(name)]).slice(1);
}

/** Says whether it was deleted. */
export async function deleteReview(id) {
  return await ask($("#deleting")) && attempt(async () => {
    await send("DELETE", `reviews/${id}`).catch(error => {
      if (error.status !== 404) throw error;
    });
    reviews.remove(id);
  });
}

export function listReviews() {
  const all = reviews.all();
  $("#kept").hidden = !all.length;
  $("#reviews").replaceChildren(...all.map(({id, files, time}) => element(
    "li", {className: "line"},
    element("a", {href: `#review=${id}`}, ...names(files)),
    element("bdi", {className: "faint small", dir: "ltr"}, new Date(time).toLocaleString("sv").slice(0, 16)),
    button(t("Delete"), () => deleteReview(id).then(listReviews), "quiet danger"),
  )));
}
