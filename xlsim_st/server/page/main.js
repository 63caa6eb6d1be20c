// Shows the part of the page that the address names. What follows # is never sent to the server.
import "./compare.js";
import {$} from "./dom.js";
import "./intake.js";
import {speak} from "./language.js";
import {attempt, dismiss} from "./notice.js";
import {closeReview, openReview} from "./review.js";
import {openSearch} from "./search.js";
import {listReviews} from "./shelf.js";

let lastReview = "#";

function route() {
  const address = new URLSearchParams(location.hash.slice(1));
  const tab = ["search", "compare"].find(name => name === address.get("tab")) ?? "review";
  const id = /^[0-9a-f]{32}$/.exec(address.get("review"))?.[0];
  const shown = tab === "review" && !id ? "start" : tab;
  if (tab === "review") lastReview = location.hash || "#";
  $("#tab-review").href = lastReview;
  for (const section of document.querySelectorAll("main > section")) section.hidden = section.id !== shown;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.id === `tab-${tab}` ? "page" : null;
  dismiss();
  closeReview();
  if (shown === "start") listReviews();
  if (shown === "review") attempt(() => openReview(id, address));
  if (shown === "search") attempt(openSearch);
  if (shown === "compare") $("#compare textarea").focus();
}

await attempt(speak);
addEventListener("hashchange", event => {
  const before = new URL(event.oldURL).hash;
  if (before.startsWith("#review=")) lastReview = before;  // with the filters that were set since
  route();
});
route();
document.body.classList.add("ready");
