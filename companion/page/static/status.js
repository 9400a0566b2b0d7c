// Work that takes a while: its progress, and why it failed. The form stays as it is.

import { ask, part, Refused } from "./api.js";
import { el, fill } from "./dom.js";
import { shrunk } from "./shrink.js";
import { start, words } from "./start.js";

/**
 * Each upload or recording that is under way. It ends with its error, if it has one.
 * @type {Set<Promise<unknown>>}
 */
const arriving = new Set();

/** How many files are on their way to the box. Until then, this page alone has them. */
let sending = 0;
addEventListener("beforeunload", (event) => sending && event.preventDefault());

const MOST_TRIES = 3;
const RETRY_MS = 1500;

async function inReach() {
  while (!(await ask("GET", "start").catch(() => false))) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** Waits for every upload and recording, and says whether all of them went well. */
export async function allArrived() {
  dispatchEvent(new Event("hurry"));
  let isWell = true;
  while (arriving.size) isWell = !(await Promise.all(arriving)).some(Boolean) && isWell;
  return isWell;
}

/**
 * Explains an error in a parent's words. The box's own, which are English, are folded away.
 * @param {unknown} error
 * @returns {[string, ...import("./dom.js").Child[]]}
 */
export function explain(error) {
  if (!(error instanceof Refused)) return [words("error.offline")];
  const key = error.reason.includes(".") ? error.reason : `error.${error.reason}`;
  const account = el("small", { lang: "en" }, error.detail);
  return [
    words(key, error.values),
    error.detail && el("details", {}, el("summary", {}, words("box.details")), account),
  ];
}

export class Status {
  fault = el("div", { class: "fault", role: "alert" });
  bar = el("progress", { hidden: true, "aria-label": words("working") });
  element = el("div", {}, this.bar, this.fault);
  /** @type {Promise<unknown>} */
  latest = Promise.resolve();
  /** @type {HTMLElement | undefined} */
  blamed = undefined;

  /**
   * Does the work, unless other work is still under way.
   * @param {() => Promise<unknown>} work
   * @returns {Promise<unknown>} The error, if there was one.
   */
  run(work) {
    if (!this.bar.hidden) return Promise.resolve(new Refused("too_many"));
    this.clear();
    this.latest = this.attempt(work);
    return this.latest;
  }

  /**
   * Brings a file into the form, after any earlier work. Saving the form waits for it.
   * @param {() => Promise<unknown>} work
   */
  bring(work) {
    if (this.bar.hidden) this.clear();
    const done = this.latest.then(() => this.attempt(work));
    this.latest = done;
    arriving.add(done);
    done.then(() => {
      arriving.delete(done);
      dispatchEvent(new Event("arrived"));
    });
    return done;
  }

  /**
   * Saves a form once its files have arrived. If one of them does not, nothing is saved.
   * @param {() => Promise<unknown>} work
   */
  save(work) {
    return this.run(async () => {
      if (!(await allArrived())) throw new Refused("not_arrived");
      await work();
    });
  }

  /** @param {() => Promise<unknown>} work */
  async attempt(work) {
    this.bar.hidden = false;
    try {
      await work();
    } catch (error) {
      this.show(error);
      return error;
    } finally {
      this.bar.hidden = true;
      this.bar.removeAttribute("value");
    }
  }

  clear() {
    this.blamed?.removeAttribute("aria-invalid");
    this.element.append(fill(this.fault));
  }

  /**
   * Shows an error, beside the control that it blames if there is one.
   * @param {unknown} error
   */
  show(error) {
    this.clear();
    const name = error instanceof Refused ? error.field : "";
    this.blamed = name ? document.getElementsByName(name)[0] : undefined;
    if (this.blamed) {
      this.blamed.setAttribute("aria-invalid", "true");
      this.blamed.closest(".field, .card")?.append(this.fault);
      this.blamed.closest("details")?.setAttribute("open", "");
    }
    fill(this.fault, ...explain(error)).scrollIntoView({ block: "nearest" });
  }

  /**
   * Sends a file to the box, and shows how much of it has gone.
   * @param {string} kind
   * @param {Blob} picked
   */
  async upload(kind, picked, path = `uploads/${kind}`) {
    const isPicture = kind === "picture" || kind === "photo";
    const file = isPicture ? await shrunk(picked) : picked;
    const most = start.megabytes[kind];
    if (file.size > most * 2 ** 20) throw new Refused("too_big", { detail: `${most} MB` });
    this.bar.scrollIntoView({ block: "nearest" });
    const name = file instanceof File ? file.name : "";
    const progress = (/** @type {number} */ share) => {
      // Once it has all gone the box converts it, and nobody knows how long that takes.
      if (share < 1) this.bar.value = share;
      else this.bar.removeAttribute("value");
    };
    const send = () => ask("POST", `${path}?name=${part(name)}`, file, { progress });
    sending++;
    return (path.startsWith("uploads/") ? this.persist(send) : send()).finally(() => sending--);
  }

  /**
   * Sends again when the box is back in reach, since a recording cannot be picked a second time.
   * @param {() => Promise<any>} send
   */
  async persist(send) {
    for (let tries = 1; ; tries++) {
      try {
        return await send();
      } catch (error) {
        const isOffline = error instanceof Refused && error.reason === "offline";
        if (!isOffline || tries === MOST_TRIES) throw error;
        fill(this.fault, words("error.not_yet"));
        await inReach();
        fill(this.fault);
      }
    }
  }

  /**
   * Sends a recording and returns its id. If the box has cut it short, that is said.
   * @param {File} file
   * @param {(text: string) => unknown} tell
   * @returns {Promise<string>}
   */
  async uploadSound(file, tell = (text) => fill(this.fault, text)) {
    const { medium, is_cut } = await this.upload("sound", file);
    if (is_cut) tell(words("voices.cut", { seconds: start.most.sound_seconds }));
    return medium;
  }
}
