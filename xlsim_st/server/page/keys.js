// A review's keys. They go by their place on the keyboard, so they work under a Uyghur layout too.
import {$} from "./dom.js";

function action(event, list) {
  const row = list.current, onControl = event.target.closest("button, a, summary");
  if (event.ctrlKey || event.metaKey) return event.code === "KeyZ" && !event.shiftKey && (() => $("#undo").onclick());
  const digit = /^(?:Digit|Numpad)([1-9])$/.exec(event.code)?.[1];
  if (digit) return () => row?.toggle(row.row.findings[digit - 1]);
  if (event.key === "Enter") return !onControl && (() => row?.correct());
  return {
    ArrowDown: () => list.step(1),
    ArrowUp: () => list.step(-1),
    KeyJ: () => list.step(1),
    KeyK: () => list.step(-1),
    KeyN: () => list.flip(1),
    KeyP: () => list.flip(-1),
    KeyE: () => row?.correct(),
    KeyS: () => row?.correct(true),
    KeyA: () => row?.acceptNext(),
    KeyR: () => row?.restore(),
    KeyU: () => $("#undo").onclick(),
    KeyD: () => $("#show-downloads").click(),
    Slash: () => event.shiftKey ? $("#show-keys").click() : $("#text").focus(),
  }[event.code];
}

export function listen(list, signal) {
  addEventListener("keydown", event => {
    if (event.defaultPrevented || event.altKey || $("dialog[open]")) return;
    const act = !event.target.closest("input, textarea, select") && action(event, list);
    if (!act) return;
    event.preventDefault();
    if (!event.repeat || /^(Arrow|Key[JK])/.test(event.code)) act();
  }, {signal});
}
