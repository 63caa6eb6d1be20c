// An open review: follows its job, and joins its heading, filters, rows and keys.
import {call} from "./api.js";
import {Decisions} from "./decisions.js";
import {$} from "./dom.js";
import {showDownloads} from "./downloads.js";
import {Filters} from "./filters.js";
import {drawHeading} from "./heading.js";
import {listen} from "./keys.js";
import {List} from "./list.js";
import {attempt} from "./notice.js";
import {reviews} from "./saved.js";
import {deleteReview} from "./shelf.js";

const POLL = 700;  // milliseconds
let open = null;

export function closeReview() {
  open?.abort();
}

export async function openReview(id, address) {
  const {signal} = open = new AbortController();
  $("#review").classList.add("loading");
  let summary = await call("GET", `reviews/${id}`), sorted = null;
  if (signal.aborted) return;
  reviews.add(summary);

  const progress = () => `${summary.stage} ${summary.views.all}`;
  const filters = new Filters(address, () => attempt(() => sort(0)), () => list.step(1));
  const decisions = new Decisions(id, signal, answer => {
    list.update(answer.rows);
    show(answer.summary);
  });
  const list = new List(id, decisions, signal, page => {
    history.replaceState(null, "", `#${new URLSearchParams({review: id, ...filters.address(), ...page && {page}})}`);
  });

  function show(latest) {
    summary = latest;
    drawHeading(summary);
    filters.draw(summary);
    $("#renew").hidden = sorted === progress() || !list.isInUse;
  }

  function sort(page) {
    sorted = progress();
    $("#renew").hidden = true;
    return list.load(filters.values(), page);
  }

  // Rows never move under a reviser's hands: once they have begun, new rows wait for a button.
  async function follow() {
    while (summary.stage !== "done" && !summary.failure) {
      await new Promise(wake => setTimeout(wake, POLL));
      const latest = await call("GET", `reviews/${id}`).catch(error => {
        if (![0, 429, 502, 503].includes(error.status) && !signal.aborted) throw error;
      });
      if (signal.aborted) return;
      if (latest) show(latest);
      if (latest && sorted !== progress() && !list.isInUse) await attempt(() => sort(0));
    }
  }

  $("#renew").onclick = () => attempt(() => sort(0).then(() => list.step(1)));
  $("#undo").onclick = () => decisions.undo().then(number => list.focus(number));
  $("#show-keys").onclick = () => $("#keys").showModal();
  $("#show-downloads").onclick = () => showDownloads(summary, () => decisions.saveDrafts());
  $("#delete").onclick = async () => {
    if (await deleteReview(id)) location.hash = "";
  };
  listen(list, signal);
  show(summary);
  await sort(Math.max(Math.trunc(address.get("page")) || 0, 0));
  $("#review").classList.remove("loading");
  await follow();
}
