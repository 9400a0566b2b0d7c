// The stream on which the box sends its scenes and news, and the taps that go back to it.

import { ask } from "./api.js";

const ANSWER_MS = 6000;
const ASK_EVERY_MS = 20000;
const RETRY_MS = 1500;

export const live = {
  /** @type {(view: import("./scene.js").View) => void} */
  onView: () => {},
  onChange: () => {},
  /** @type {(connected: boolean) => void} */
  onLink: () => {},
  /** The box has started its page again, and has forgotten what was uploaded but not saved. */
  onRestart: () => {},
};

/** @type {EventSource | undefined} */
let source;
/** The box's name for the stream, once it flows. */
let stream = "";
let run = "";
let watching = false;
/** Messages go one after another, so that they arrive in their order. */
let sending = Promise.resolve();
// The ids of timers, or 0.
let overdue = 0;
let nextTry = 0;

function connect() {
  if (source || document.hidden) return;
  clearTimeout(nextTry);
  source = new EventSource(watching ? "/api/live?watch" : "/api/live");
  expectAnswer();
  source.onerror = lose;
  source.onmessage = (event) => {
    const message = JSON.parse(event.data);
    clearTimeout(overdue);
    clearTimeout(nextTry);
    overdue = 0;
    // A network can go without a word, and a table must not show an old game in silence.
    if (watching) nextTry = setTimeout(() => send({}), ASK_EVERY_MS);
    if (message.kind === "hello") greeted(message);
    if (message.kind === "view") live.onView(message);
    if (message.kind === "changed") live.onChange();
  };
}

/** @param {{stream: string, run: string}} hello */
function greeted(hello) {
  if (run && run !== hello.run) live.onRestart();
  ({ stream, run } = hello);
  live.onLink(true);
  live.onChange();
  dispatchEvent(new Event("reached"));
}

function close() {
  source?.close();
  source = undefined;
  stream = "";
  clearTimeout(overdue);
  clearTimeout(nextTry);
  overdue = 0;
}

/** Gives the stream up, says so, and tries again soon. */
function lose() {
  close();
  live.onLink(false);
  // This leads to the pairing screen if the box has forgotten the device.
  ask("GET", "start").catch(() => {});
  nextTry = setTimeout(connect, RETRY_MS);
}

function expectAnswer() {
  overdue ||= setTimeout(lose, ANSWER_MS);
}

/**
 * Sends a message if the box is there. Nothing is kept for later: a tap belongs to its moment.
 * @param {object} message
 */
export function send(message) {
  const own = stream;
  if (!own) return;
  expectAnswer();
  sending = sending
    .then(() => own === stream && ask("POST", `live/${own}`, message, { patience: ANSWER_MS }))
    .catch(() => own === stream && lose());
}

/**
 * Listens to the box, with its scenes or without.
 * @param {boolean} on
 */
export function watch(on) {
  if (on || watching) close();
  watching = on;
  connect();
}

addEventListener("offline", lose);
addEventListener("online", connect);
// A browser allows six connections to a host, and iOS drops a hidden page's without a word.
document.addEventListener("visibilitychange", () => (document.hidden ? close() : connect()));
