// Calls the server, and asks for the token if it wants one.
import {$, ask, t} from "./dom.js";
import {token} from "./saved.js";

export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

let asking = null;

async function askForToken() {
  $("#token").value = "";
  const given = await ask($("#signing"));
  if (given) token.set($("#token").value.trim());
  asking = null;
  return given;
}

/** The response, or a Refusal. A `body` is a FormData, or is sent as JSON. */
export async function send(method, path, body) {
  const sent = token.get(), headers = sent ? {Authorization: `Bearer ${sent}`} : {};
  const payload = body instanceof FormData ? body : JSON.stringify(body);
  const response = await fetch(path, {method, headers, body: payload}).catch(() => {
    throw new Refusal(0, t("The server does not answer. Your work is kept."));
  });
  if (response.ok) return response;
  if (response.status === 401 && (sent !== token.get() || await (asking ??= askForToken()))) {
    return send(method, path, body);
  }
  const {error} = await response.json().catch(() => ({error: `HTTP ${response.status}`}));
  throw new Refusal(response.status, error);
}

export async function call(method, path, body) {
  return (await send(method, path, body)).json();
}
