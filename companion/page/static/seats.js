// Requests that may change who plays. In mid-game, the parent is asked when that is to happen.

import { ask, Refused } from "./api.js";
import { el } from "./dom.js";
import { words } from "./start.js";
import { answerTo, buttons } from "./widgets.js";

/**
 * Sends a request, and again with "now" or "next game" if the box wants to know.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {string} note What else the parent should know when asked.
 * @returns {Promise<{answer: any} | null>} Null if the parent has thought better of it.
 */
export async function withSeats(method, path, body, note = "") {
  try {
    return { answer: await ask(method, path, body) };
  } catch (error) {
    if (!(error instanceof Refused && error.reason === "mid_game")) throw error;
    const when = await nowOrNext(Boolean(error.values.now_ends_it), note);
    const asked = `${path}${path.includes("?") ? "&" : "?"}when=${when}`;
    return when ? { answer: await ask(method, asked, body) } : null;
  }
}

/**
 * @param {boolean} nowEndsIt
 * @param {string} note
 * @returns {Promise<string>} "now", "next", or nothing.
 */
function nowOrNext(nowEndsIt, note) {
  const form = el(
    "form",
    { method: "dialog" },
    el("h2", {}, words("people.mid_game")),
    note && el("p", {}, note),
    el("p", {}, words("people.now_or_next")),
    nowEndsIt && el("p", {}, words("people.now_ends_it")),
    buttons(
      el("button", { class: "main", value: "next" }, words("people.next_game")),
      el("button", { value: "now" }, words("people.now")),
      el("button", { value: "" }, words("cancel")),
    ),
  );
  return answerTo(words("people.mid_game"), form);
}
