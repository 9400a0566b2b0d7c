// The parts that several screens are made of.

import { ask } from "./api.js";
import { el, fill, the } from "./dom.js";
import { icon } from "./pictures.js";
import { start, words } from "./start.js";

/** @typedef {import("./dom.js").Child} Child */

const TOAST_MS = 4000;
const UNDO_MS = 20000;
let toastEnds = 0;

/** @param {string} item An item's number in the list of what was deleted, with any query. */
export async function bringBack(item) {
  await ask("POST", `deleted/${item}`);
  toast(words("brought_back"));
}

/** Returns Letter where that paper is usual, and else A4. */
export function paperSize() {
  return /-(US|CA)$/.test(navigator.language) ? "letter" : "a4";
}

/** Makes the mark by which the box knows a form that is sent twice. */
export function formToken() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/**
 * Shows a piece of news for a while, at the foot of the screen.
 * @param {string} text
 * @param {number | null} [deleted] What to bring back, if there is an undo.
 * @param {() => unknown} undo
 */
export function toast(text, deleted, undo = () => bringBack(`${deleted}`)) {
  fill(
    the("#toast"),
    el("span", {}, text),
    Boolean(deleted) && el("button", { onclick: undo }, words("undo")),
  );
  clearTimeout(toastEnds);
  toastEnds = setTimeout(() => fill(the("#toast")), deleted ? UNDO_MS : TOAST_MS);
}

/**
 * @param {string} text
 * @param {string} picture
 * @param {() => unknown} onclick
 */
export function button(text, picture, onclick, kind = "") {
  return el("button", { type: "button", class: kind, onclick }, icon(picture), text);
}

/**
 * Makes a button that shows only its picture. Its name is for screen readers and the tooltip.
 * @param {string} name
 * @param {string} picture
 * @param {() => unknown} onclick
 */
export function pictureButton(name, picture, onclick) {
  return el(
    "button",
    { type: "button", class: "small", "aria-label": name, title: name, onclick },
    icon(picture),
  );
}

/**
 * @param {string} text
 * @param {string} picture
 * @param {string} href
 */
export function link(text, picture, href, kind = "") {
  return el("a", { class: `button ${kind}`, href }, icon(picture), text);
}

/**
 * @param {string} text
 * @param {string} picture
 * @param {"picture" | "sound" | "wheel" | "backup"} kind
 * @param {(files: File[]) => unknown} chosen
 */
export function filePicker(text, picture, kind, chosen, { multiple = false, small = false } = {}) {
  // For "audio/*" an iPhone would open its video camera, so sounds go by their endings. It greys
  // out files whose endings it does not know, so a wheel's file may be any.
  const accept = kind !== "wheel" && start.endings[kind].join(",");
  const input = el("input", { type: "file", class: "unseen", accept, multiple });
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length) chosen(files);
  };
  const name = el("span", { class: small && "unseen" }, text);
  return el("label", { class: small ? "button small" : "button" }, input, icon(picture), name);
}

/**
 * Makes a screen's heading, with an arrow that leads to the address `back`.
 * @param {string} title
 * @param {string} back
 */
export function heading(title, back) {
  const arrow = el(
    "a",
    { class: "button small", href: back, "aria-label": words("back") },
    icon("back"),
  );
  return el("div", { class: "heading" }, arrow, el("h1", {}, title));
}

/**
 * Makes a part of a screen that folds away under its title.
 * @param {string} title
 * @param {string} picture
 * @param {Child[]} content
 */
export function group(title, picture, ...content) {
  const inside = el("div", { class: "inside" }, ...content);
  return el("details", { class: "group" }, el("summary", {}, icon(picture), title), inside);
}

/** @param {Child[]} each */
export function buttons(...each) {
  return el("div", { class: "buttons" }, ...each);
}

/**
 * Makes what stands in for a list that has nothing in it.
 * @param {string} picture
 * @param {string} text
 */
export function empty(picture, text) {
  return el("div", { class: "empty" }, icon(picture), el("p", {}, text));
}

/**
 * Shows a dialog, and returns whether the parent agreed.
 * @param {string} title
 * @param {string} yes The text of the button that agrees. With none, it can only be closed.
 * @param {Child[]} content
 * @returns {Promise<boolean>}
 */
export async function confirmed(title, yes, ...content) {
  const agree = yes && el("button", { class: "main", value: "yes" }, yes);
  const close = el("button", { value: "no" }, words(yes ? "cancel" : "close"));
  const form = el(
    "form",
    { method: "dialog" },
    el("h2", {}, title),
    ...content,
    buttons(agree, close),
  );
  return (await answerTo(title, form)) === "yes";
}

/**
 * Shows a form as a dialog, and returns the value of the button that closed it.
 * The browser's Back cancels it, or it would be answered over another screen.
 * @param {string} title
 * @param {HTMLElement} form
 * @returns {Promise<string>}
 */
export function answerTo(title, form) {
  const dialog = el("dialog", { "aria-label": title }, form);
  const cancel = () => dialog.close("");
  addEventListener("hashchange", cancel);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      removeEventListener("hashchange", cancel);
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
}

/**
 * Draws what the box has at a path, and returns a function that asks again. It draws again only
 * after a change, so that the focus and a finger keep their place.
 * @param {string} path
 * @param {(found: any) => void} draw
 */
export async function keptFresh(path, draw) {
  let last = "";
  let asked = 0;
  const refresh = async () => {
    const number = ++asked;
    const found = await ask("GET", path);
    if (number === asked && JSON.stringify(found) !== last) {
      last = JSON.stringify(found);
      draw(found);
    }
  };
  await refresh();
  return refresh;
}
