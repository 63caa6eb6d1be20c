// Small helpers for the page. Users' text only ever enters it as text nodes.
export const {t, element} = Draw;
export const $ = selector => document.querySelector(selector);

export function button(label, onclick, className = "") {
  return element("button", {type: "button", className, onclick}, label);
}

/** Text that keeps its own direction. */
export function own(text, className = "") {
  return element("bdi", {dir: Draw.direction(text), className}, text);
}

export function fileName(name) {
  return element("bdi", {dir: "auto"}, name);
}

/** Show a dialog, and say whether it was closed by its "yes". */
export function ask(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise(answer => dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"), {once: true}));
}

/** An input method uses Enter and Escape for itself while it is composing. Safari tells only by the code. */
export function isComposing(event) {
  return event.isComposing || event.keyCode === 229;
}
