// Chooses the page's language, and translates what index.html holds.
import {call} from "./api.js";
import {$, t} from "./dom.js";
import * as saved from "./saved.js";

const wishes = [saved.language.get(), ...navigator.languages.map(code => code.split("-")[0])];
export const lang = wishes.find(code => ["zh", "ug", "en"].includes(code)) ?? "en";

export async function speak() {
  Draw.speak(await call("GET", `static/strings/${lang}`));
  for (const node of document.querySelectorAll("[data-t]")) {
    const attributes = node.dataset.t.split(" ").filter(Boolean);
    for (const name of attributes) node.setAttribute(name, t(node.getAttribute(name)));
    if (!attributes.length) node.textContent = t(node.textContent.trim());
  }
  $("#language").value = lang;
  $("#language").onchange = event => {
    saved.language.set(event.target.value);
    location.reload();
  };
}
