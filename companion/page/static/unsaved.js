// Keeps what is in a form on this device until it is saved, so that nothing loses it.

import { ask, UNSAVED_MEDIA } from "./api.js";
import { el } from "./dom.js";
import { words } from "./start.js";
import { allArrived } from "./status.js";
import { button, confirmed } from "./widgets.js";

const KEPT_MS = 24 * 3600 * 1000;
const PREFIX = "unsaved ";
const MEDIUM = /[0-9a-f]{24}\.(?:png|jpg|wav)/g;
/** @type {Record<string, string>} */
const KINDS = { png: "picture", jpg: "photo", wav: "sound" };
/**
 * The latest form of each address. One that has been left may still be waiting for a file.
 * @type {Map<string, Unsaved>}
 */
const forms = new Map();
/** The work on the store of media, which is done one job after another. */
let storing = Promise.resolve();

export class Unsaved {
  key = PREFIX + location.hash;
  /**
   * What was in this form when it was last left, if that was never saved.
   * @type {any}
   */
  kept = undefined;
  /** @type {() => unknown} */
  read = () => null;
  /** The form's state as the box has it, and as it was last looked at. */
  saved = "";
  latest = "";

  /** Opens the keeping of the form at the present address. */
  static async open() {
    const own = new Unsaved();
    await allArrived();
    forms.get(own.key)?.keep();
    forms.delete(own.key);
    const stored = localStorage.getItem(own.key);
    if (stored) own.kept = JSON.parse(await withMediaOnTheBox(stored)).state;
    return own;
  }

  /**
   * Keeps the form's state at every change from now on.
   * @param {HTMLElement} form
   * @param {() => unknown} read Returns the state, which `kept` will hold the next time.
   * @param {boolean} isWork Whether the form already holds something that the box lacks.
   */
  watch(form, read, isWork = false) {
    this.read = read;
    if (!(this.kept || isWork)) this.saved = this.latest = JSON.stringify(read());
    forms.set(this.key, this);
    form.dataset.unsaved = "";
    for (const name of ["input", "change", "click", "pointerup", "keyup"]) {
      form.addEventListener(name, () => setTimeout(() => this.keep()));
    }
    if (this.kept) form.prepend(this.notice());
    this.keep();
  }

  notice() {
    const discard = button(words("discard"), "no", async () => {
      if (!(await confirmed(`${words("discard")}?`, words("yes")))) return;
      this.drop();
      dispatchEvent(new Event("hashchange"));
    });
    const text = el("span", { class: "grow" }, words("unsaved"));
    return el("div", { class: "row card kept" }, text, discard);
  }

  keep() {
    const text = JSON.stringify(this.read());
    if (text === this.latest || forms.get(this.key) !== this) return;
    this.latest = text;
    if (text === this.saved) localStorage.removeItem(this.key);
    else localStorage.setItem(this.key, `{"time": ${Date.now()}, "state": ${text}}`);
    tidy();
  }

  /**
   * Goes on to another screen, unless the parent has gone elsewhere while the box was saving.
   * @param {string} screen
   */
  leaveFor(screen) {
    if (this.key === PREFIX + location.hash) location.hash = screen;
  }

  /** Forgets what was kept, once it has been saved or is not wanted. */
  drop() {
    this.saved = this.latest = JSON.stringify(this.read());
    localStorage.removeItem(this.key);
    tidy();
  }
}

/** Forgets forms that are a day old, and keeps a copy of just the media that the others hold. */
function tidy() {
  /** @type {Set<string>} */
  const wanted = new Set();
  for (const [key, text] of Object.entries(localStorage)) {
    if (!key.startsWith(PREFIX)) continue;
    if (Date.now() > JSON.parse(text).time + KEPT_MS) localStorage.removeItem(key);
    else for (const medium of text.match(MEDIUM) ?? []) wanted.add(`/media/${medium}`);
  }
  // With no room or no network for a copy, the form still has all that was typed.
  storing = storing.then(() => store(wanted)).catch(() => {});
}

/** @param {Set<string>} wanted */
async function store(wanted) {
  const copies = await caches.open(UNSAVED_MEDIA);
  for (const copy of await copies.keys()) {
    if (!wanted.delete(new URL(copy.url).pathname)) await copies.delete(copy);
  }
  for (const path of wanted) {
    const response = await fetch(path);
    if (response.ok) await copies.put(path, response);
  }
}

/**
 * Sends the box those media of a form that it has forgotten in a restart, and puts in their new ids.
 * @param {string} stored
 */
async function withMediaOnTheBox(stored) {
  await storing;
  let text = stored;
  for (const medium of new Set(stored.match(MEDIUM))) {
    const copy = await caches.match(`/media/${medium}`);
    if (!copy || (await fetch(`/media/${medium}`)).ok) continue;
    const answer = await ask("POST", `uploads/${KINDS[medium.slice(-3)]}`, await copy.blob());
    text = text.replaceAll(medium, answer.medium ?? answer);
  }
  return text;
}

function keepAll() {
  for (const form of forms.values()) form.keep();
}

for (const name of ["arrived", "leaving", "pagehide"]) addEventListener(name, keepAll);
// A phone may end a page that is out of sight with no further word.
document.addEventListener("visibilitychange", keepAll);
addEventListener("unpaired", () => forms.clear());
tidy();
