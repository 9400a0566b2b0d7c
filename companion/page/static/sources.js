// The two ways in which a list comes to a wheel's form: typed or pasted, and from a file.

import { ask } from "./api.js";
import { Chooser } from "./chooser.js";
import { el, fill } from "./dom.js";
import { control, labelled } from "./fields.js";
import { start, words } from "./start.js";
import { explain, Status } from "./status.js";

/**
 * A file as the box has read it. The page has the file itself only if it was just picked.
 * @typedef {{
 *   draft: import("./wheel.js").Draft, lists: import("./chooser.js").List[], encoding: string,
 *   doubts: string[], missing: number, file?: File,
 * }} Brought
 */

const READ_MS = 200;

export class TypedList {
  box = el("textarea", { rows: 3, dir: "auto" });
  fault = el("div", { class: "fault", role: "alert" });
  /** The text that the box has read, or is reading. Null if it has to be asked again. */
  text = /** @type {string | null} */ ("");
  reading = Promise.resolve();
  due = 0;

  /** @param {() => void} changed */
  constructor(changed) {
    this.chooser = new Chooser(changed);
    this.box.oninput = () => {
      clearTimeout(this.due);
      this.due = setTimeout(() => this.sectors().catch(() => {}), READ_MS);
    };
    const typing = labelled(words("wheel.list"), this.box, words("wheel.list_hint"));
    this.element = el("div", {}, typing, this.fault, this.chooser.element);
  }

  /** Returns the sectors of the text as it now stands, even if it was typed a moment ago. */
  async sectors() {
    while (this.text !== this.box.value) {
      this.text = this.box.value;
      this.reading = this.read(this.text);
      await this.reading;
    }
    await this.reading;
    return this.chooser.sectors();
  }

  /** @param {string} text */
  async read(text) {
    try {
      const list = text.trim() ? await ask("POST", "lists/pasted", text) : null;
      if (text !== this.text) return;
      fill(this.fault);
      this.chooser.show(list);
    } catch (error) {
      if (text !== this.text) return;
      this.text = null;
      fill(this.fault, ...explain(error));
      throw error;
    }
  }

  /**
   * @param {string} text
   * @param {ReturnType<Chooser["state"]>} choices
   */
  resume(text, choices) {
    this.box.value = text;
    this.chooser.resume(choices);
  }

  clear() {
    this.box.value = this.text = "";
    this.chooser.show(null);
  }
}

export class BroughtList {
  status = new Status();
  element = el("div");
  sheets = el("div");

  /**
   * @param {Pick<Brought, "lists" | "encoding" | "file"> | undefined} brought
   * @param {() => void} changed
   * @param {HTMLElement} edit The button that turns its rows into sectors of the form.
   */
  constructor(brought, changed, edit) {
    this.chooser = new Chooser(changed);
    this.changed = changed;
    if (!brought?.lists.length) return;
    const letters =
      brought.encoding && brought.file && this.letters(brought.file, brought.encoding);
    fill(this.element, letters, this.status.element, this.sheets, this.chooser.element, edit);
    this.show(brought.lists);
  }

  sectors() {
    return this.chooser.sectors();
  }

  clear() {
    this.chooser.show(null);
    fill(this.element);
  }

  /** @param {import("./chooser.js").List[]} lists */
  show(lists) {
    /** @type {[number, string][]} */
    const options = lists.map((list, nth) => [nth, list.sheet]);
    const sheet = choice(words("list.sheet"), options, 0, (nth) => this.chooser.show(lists[nth]));
    fill(this.sheets, lists.length > 1 && sheet);
    this.chooser.show(lists[0]);
    this.changed();
  }

  /**
   * Names the encoding that the box has guessed, and has the file read again in any other.
   * @param {File} file
   * @param {string} guessed
   */
  letters(file, guessed) {
    /** @type {[string, string][]} */
    const options = Object.keys(start.encodings).map((code) => [code, words(`encoding.${code}`)]);
    const again = (/** @type {string} */ code) =>
      this.status.run(async () => {
        const text = new TextDecoder(start.encodings[code]).decode(await file.arrayBuffer());
        const unicode = new File([text], file.name);
        this.show((await this.status.upload("wheel", unicode, "wheels/import")).lists);
      });
    return choice(words("list.letters"), options, guessed, again, words("list.letters_hint"));
  }
}

/**
 * @template T
 * @param {string} label
 * @param {[T, string][]} options
 * @param {T} value
 * @param {(value: T) => unknown} chosen
 */
function choice(label, options, value, chosen, hint = "") {
  const own = control({ key: [], label, hint, type: "choice", value, options });
  own.set(value);
  own.element.onchange = () => chosen(own.get());
  return own.element;
}
