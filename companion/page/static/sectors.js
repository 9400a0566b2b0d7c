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
  /** @type {Map<Row, HTMLElement>} */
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

  /** With those that are typed but not yet added, which a parent means too. */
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
    label.onfocus = () => /^\d+$/.test(label.value) && label.select();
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
   * @param {Row} sector
   * @param {(key: "picture" | "sound", file?: File) => unknown} set
   * @param {() => void} remove
   */
  details(sector, set, remove) {
    const paints = Object.entries(start.paints).map(([name, paint]) => [
      paint,
      words(`colour.${name}`),
    ]);
    const own =
      paints.some(([paint]) => paint === sector.colour) || !sector.colour
        ? []
        : [[sector.colour, sector.colour]];
    const options = [["", words("wheel.any_colour")], ...paints, ...own].map(([value, text]) =>
      el("option", { value, selected: value === sector.colour }, text),
    );
    const colour = el(
      "select",
      {
        oninput: () => {
          sector.colour = colour.value;
        },
      },
      ...options,
    );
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
      labelled(words("wheel.colour"), colour),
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
