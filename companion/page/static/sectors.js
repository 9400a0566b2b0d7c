// The sectors of one hand, in the form of a wheel.

import { el, fill } from "./dom.js";
import { labelled } from "./fields.js";
import { labelOf, labelsIn } from "./lists.js";
import { start, words } from "./start.js";
import { button, buttons, filePicker, pictureButton, Status } from "./widgets.js";

/**
 * @typedef {{
 *   label: string, weight: string, colour: string, say: string, again: boolean,
 *   picture: string, sound: string,
 * }} Row
 */

/**
 * @param {string} label
 * @returns {Row}
 */
function row(label, picture = "") {
  return { label, weight: "1", colour: "", say: "", again: false, picture, sound: "" };
}

export class Sectors {
  list = el("ul");
  typed = el("textarea", { rows: 3, dir: "auto" });
  status = new Status();
  /**
   * The sectors in their order, each with the element that shows its odds.
   * @type {Map<Row, HTMLElement>}
   */
  odds = new Map();

  /**
   * @param {Row[]} rows
   * @param {() => void} changed
   */
  constructor(rows, changed) {
    this.changed = changed;
    for (const each of rows) this.add(each);
    const addTyped = () => {
      for (const label of labelsIn(this.typed.value)) this.add(row(label));
      this.typed.value = "";
      changed();
    };
    const photos = filePicker(
      words("wheel.add_photos"),
      "camera",
      "picture",
      (files) => this.status.run(() => this.addPhotos(files)),
      { multiple: true },
    );
    const typing = labelled(words("wheel.list"), this.typed, words("wheel.list_hint"));
    this.element = el(
      "div",
      {},
      this.list,
      typing,
      buttons(button(words("wheel.add_list"), "new", addTyped), photos),
      this.status.element,
    );
  }

  /** Returns the sectors, with those that are typed but not yet added: a parent means them too. */
  rows() {
    return [...this.odds.keys(), ...labelsIn(this.typed.value).map((label) => row(label))];
  }

  /** @param {(nth: number) => string} text */
  showOdds(text) {
    [...this.odds.values()].forEach((place, nth) => {
      place.textContent = text(nth);
    });
  }

  /** @param {File[]} files */
  async addPhotos(files) {
    for (const file of files) {
      const picture = await this.status.upload("picture", file);
      this.add(row(labelOf(file) || String(this.odds.size + 1), picture));
      this.changed();
    }
  }

  /** @param {Row} sector */
  add(sector) {
    const odds = el("span", { class: "odds" });
    const status = new Status();
    const name = words("wheel.label", { number: this.odds.size + 1 });
    const label = bound(sector, "label", {
      "aria-label": name,
      dir: "auto",
      maxlength: 1000,
      required: true,
    });
    label.onfocus = () => {
      // A bare number only stands in for a photo's name, so typing replaces it.
      if (/^\d+$/.test(label.value)) label.select();
    };
    const more = el("div", { hidden: true });
    const place = el("span");
    const redraw = () => {
      const picker = filePicker(
        `${words("wheel.picture")}: ${name}`,
        sector.picture ? `media:${sector.picture}` : "camera",
        "picture",
        ([file]) => set("picture", file),
        { small: true },
      );
      fill(place, picker);
      if (!more.hidden) fill(more, ...this.details(sector, set, remove));
      this.changed();
    };
    /** @type {(key: "picture" | "sound", file?: File) => unknown} */
    const set = (key, file) =>
      status.run(async () => {
        sector[key] = file ? await status.upload(key, file) : "";
        redraw();
      });
    const remove = () => {
      this.odds.delete(sector);
      item.remove();
      this.changed();
    };
    const toggle = pictureButton(`${words("wheel.more")}: ${name}`, "more", () => {
      more.hidden = !more.hidden;
      toggle.ariaExpanded = String(!more.hidden);
      redraw();
    });
    toggle.ariaExpanded = "false";
    const item = el(
      "li",
      { class: "card sector" },
      el("div", { class: "row" }, place, label, odds, toggle),
      more,
      status.element,
    );
    this.odds.set(sector, odds);
    this.list.append(item);
    redraw();
  }

  /**
   * Makes the controls that a sector shows once it is unfolded.
   * @param {Row} sector
   * @param {(key: "picture" | "sound", file?: File) => unknown} set
   * @param {() => void} remove
   */
  details(sector, set, remove) {
    const again = el("input", {
      type: "checkbox",
      checked: sector.again,
      oninput: () => {
        sector.again = again.checked;
      },
    });
    return [
      labelled(
        words("wheel.weight"),
        bound(sector, "weight", { inputmode: "decimal" }),
        words("wheel.weight_hint"),
      ),
      labelled(words("wheel.colour"), colourList(sector)),
      labelled(words("wheel.say"), bound(sector, "say", { dir: "auto", maxlength: 1000 })),
      labelled(words("wheel.again"), again),
      sector.sound && el("audio", { controls: true, src: `/media/${sector.sound}` }),
      buttons(
        filePicker(words("voices.record"), "microphone", "sound", ([file]) => set("sound", file)),
        sector.sound && button(words("voices.remove"), "no", () => set("sound")),
        sector.picture && button(words("people.no_photo"), "no", () => set("picture")),
        button(words("wheel.remove"), "no", remove),
      ),
    ];
  }
}

/**
 * Makes the list of a sector's colours: the players' paints, and its own if that is another.
 * @param {Row} sector
 */
function colourList(sector) {
  const choices = new Map([["", words("wheel.any_colour")]]);
  for (const [name, paint] of Object.entries(start.paints)) {
    choices.set(paint, words(`colour.${name}`));
  }
  if (!choices.has(sector.colour)) choices.set(sector.colour, sector.colour);
  const options = [...choices].map(([value, text]) =>
    el("option", { value, selected: value === sector.colour }, text),
  );
  const select = el("select", {}, ...options);
  select.oninput = () => {
    sector.colour = select.value;
  };
  return select;
}

/**
 * Makes a box to type in, which keeps one field of a sector up to date.
 * @param {Row} sector
 * @param {"label" | "weight" | "say"} key
 * @param {import("./dom.js").Attributes} attributes
 */
function bound(sector, key, attributes) {
  const input = el("input", { value: sector[key], autocomplete: "off", ...attributes });
  input.oninput = () => {
    sector[key] = input.value;
  };
  return input;
}
