// What this browser remembers. Each thing has a key of its own, so that two tabs do not overwrite each other.
const key = (...parts) => ["xlsim", ...parts].join(":");
const keysUnder = (...parts) => Object.keys(localStorage).filter(each => each.startsWith(key(...parts, "")));

export const language = {
  get: () => localStorage.getItem(key("language")),
  set: code => localStorage.setItem(key("language"), code),
};

export const token = {
  get: () => sessionStorage.getItem(key("token")),
  set: text => sessionStorage.setItem(key("token"), text),
};

export const reviews = {
  all: () => keysUnder("review").map(each => JSON.parse(localStorage.getItem(each))).sort((a, b) => b.time - a.time),
  add({id, files}) {
    localStorage[key("review", id)] ??= JSON.stringify({id, files, time: Date.now()});
  },
  remove(id) {
    for (const each of [key("review", id), ...keysUnder("draft", id)]) localStorage.removeItem(each);
  },
};

/** Corrections that are being typed, until the server has them. */
export const drafts = {
  get: (id, number, side) => localStorage.getItem(key("draft", id, number, side)),
  set: (id, number, side, text) => localStorage.setItem(key("draft", id, number, side), text),
  remove: (id, number, side) => localStorage.removeItem(key("draft", id, number, side)),
  all: id => keysUnder("draft", id).map(each => each.split(":").slice(-2)).map(([number, side]) => [+number, side]),
};
