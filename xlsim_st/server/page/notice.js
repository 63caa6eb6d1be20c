// Tells the user what went wrong, and tells a screen reader what happened.
import {$, element, t} from "./dom.js";

const box = $("#notice");

export function dismiss() {
  box.hidden = true;
}

export function warn(headline, detail = "") {
  box.firstElementChild.replaceChildren(element("strong", {}, headline), element("p", {dir: "auto"}, detail));
  ($("dialog[open]") ?? document.body).append(box);
  box.hidden = false;
}

/** Runs `work`, and shows its failure under `headline`. Says whether it succeeded. */
export async function attempt(work, headline = t("That did not work")) {
  try {
    await work();
    return true;
  } catch (error) {
    warn(headline, error.message);
    return false;
  }
}

export function announce(text) {
  $("#said").textContent = text;
}

box.lastElementChild.onclick = dismiss;
