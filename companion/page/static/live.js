// The connection over which the box sends its scenes and news, and takes taps.

import { ask } from "./api.js";

const ANSWER_MS = 4000;
const ASK_EVERY_MS = 20000;
const RETRY_MS = 1500;

export const live = {
  /** @type {(view: import("./scene.js").View) => void} */
  onView: () => {},
  onChange: () => {},
  /** @type {(connected: boolean) => void} */
  onLink: () => {},
  connected: false,
};

/** @type {WebSocket | undefined} */
let socket;
let watching = false;
// The ids of timers, or 0.
let overdue = 0;
let nextAsk = 0;
let retry = 0;

export function connect() {
  if (socket) return;
  clearTimeout(retry);
  socket = new WebSocket(`ws://${location.host}/live`);
  expectAnswer();
  socket.onopen = () => watch(watching);
  socket.onclose = lose;
  socket.onmessage = (event) => {
    const message = JSON.parse(event.data);
    clearTimeout(overdue);
    clearTimeout(nextAsk);
    overdue = 0;
    // A network can go without a word, and a table must not show an old game in silence.
    if (watching) nextAsk = setTimeout(() => send({}), ASK_EVERY_MS);
    if (!live.connected) {
      live.connected = true;
      live.onLink(true);
    }
    if (message.kind === "view") live.onView(message);
    if (message.kind === "changed") live.onChange();
  };
}

/** Gives the connection up, says so, and tries again soon. */
function lose() {
  if (socket) {
    socket.onclose = socket.onmessage = socket.onopen = null;
    socket.close();
  }
  clearTimeout(overdue);
  clearTimeout(retry);
  socket = undefined;
  overdue = 0;
  live.connected = false;
  live.onLink(false);
  // This leads to the pairing screen if the box has forgotten the device.
  ask("GET", "paired").catch(() => {});
  if (!document.hidden) retry = setTimeout(connect, RETRY_MS);
}

function expectAnswer() {
  overdue ||= setTimeout(lose, ANSWER_MS);
}

/**
 * Sends a message if the box is there. Nothing is kept for later: a tap belongs to its moment.
 * @param {object} message
 */
export function send(message) {
  if (socket?.readyState !== WebSocket.OPEN) return;
  socket.send(JSON.stringify(message));
  expectAnswer();
}

/**
 * Tells the box whether this device wants its scenes.
 * @param {boolean} on
 */
export function watch(on) {
  watching = on;
  send({ watch: on });
}

addEventListener("offline", lose);
addEventListener("online", connect);
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  if (socket) send({});
  else connect();
});
