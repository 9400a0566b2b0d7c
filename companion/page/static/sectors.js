// The sectors of one hand, in the form of a wheel.

import { Refused } from "./api.js";
import { el, fill } from "./dom.js";
import { labelled } from "./fields.js";
import { soundButtons } from "./recorder.js";
import { BroughtList, TypedList } from "./sources.js";
import { start, words } from "./start.js";
import { explain, Status } from "./status.js";
import { button, buttons, filePicker, pictureButton } from "./widgets.js";

/**
 * @typedef {{
 *   label: string, weight: string, colour: string, say: string, again: boolean,
 *   picture: string, sound: string,
 * }} Row
 */

/**
 * @param {Partial<Row>} given
 * @returns {Row}
 */
function row(given) {
  const plain = { label: "", weight: "1", colour: "", say: "", again: false };
  return { ...plain, picture: "", sound: "", ...given };
}

export class Sectors {
  list = el("ul");
  status = new Status();
  /**
   * The sectors in their order, each with the element that shows its odds.
   * @type {Map<Row, HTMLElement>}
   */
  odds = new Map();

  /**
   * @param {Row[]} rows
   * @param {() => void} changed
   * @param {ConstructorParameters<typeof BroughtList>[0]} [brought] A list still to be chosen from.
   */
  constructor(rows, changed, brought) {
    this.changed = changed;
    for (const each of rows) this.add(each);
    const edit = button(words("list.edit"), "fix", () => this.addList(this.brought));
    /** @type {BroughtList} */
    this.brought = new BroughtList(brought, changed, buttons(edit));
    this.typed = new TypedList(changed);
    const photos = filePicker(
      words("wheel.add_photos"),
      "camera",
      "picture",
      (files) => this.status.bring(() => this.addPhotos(files)),
      { multiple: true },
    );
    const addTyped = button(words("wheel.add_list"), "new", () => this.addList(this.typed));
    this.element = el(
      "div",
      {},
      this.list,
      this.brought.element,
      this.typed.element,
      buttons(addTyped, photos),
      this.status.element,
    );
  }

  /** Returns all that the parent has put in, as `resumed` takes it. */
  state() {
    const [brought, typed] = [this.brought.chooser.state(), this.typed.chooser.state()];
    return { rows: [...this.odds.keys()], brought, typed, text: this.typed.box.value };
  }

  /**
   * @param {ReturnType<Sectors["state"]>} state
   * @param {() => void} changed
   */
  static resumed({ rows, brought, typed, text }, changed) {
    const lists = brought.list ? [brought.list] : [];
    const own = new Sectors(rows, changed, { lists, encoding: "" });
    own.brought.chooser.resume(brought);
    own.typed.resume(text, typed);
    return own;
  }

  /**
   * Names each sector's box as the box does when it finds a mistake in it.
   * @param {number} part
   */
  name(part) {
    this.list.querySelectorAll("input[required]").forEach((box, nth) => {
      box.setAttribute("name", `${part}.${nth}`);
    });
  }

  /** Returns the sectors, with those of lists that are not yet added: a parent means them too. */
  async rows() {
    const listed = [...(await this.brought.sectors()), ...(await this.typed.sectors())];
    return [...this.odds.keys(), ...listed.map(row)];
  }

  /** @param {(nth: number) => string} text */
  showOdds(text) {
    [...this.odds.values()].forEach((place, nth) => {
      place.textContent = text(nth);
    });
    const cards = this.odds.size;
    const brought = this.brought.chooser.showOdds((nth) => text(cards + nth));
    this.typed.chooser.showOdds((nth) => text(cards + brought + nth));
  }

  /**
   * Makes each chosen row of a list a sector that can be changed.
   * @param {BroughtList | TypedList} source
   */
  addList(source) {
    return this.status.run(async () => {
      for (const each of await source.sectors()) this.add(row(each));
      source.clear();
      this.changed();
    });
  }

  /** @param {File[]} files */
  async addPhotos(files) {
    const failures = [];
    for (const file of files) {
      try {
        const picture = await this.status.upload("picture", file);
        this.add(row({ label: labelOf(file) || String(this.odds.size + 1), picture }));
      } catch (error) {
        failures.push(`${file.name}: ${explain(error)[0]}`);
      }
    }
    if (failures.length) throw new Refused("not_added", { values: { which: failures.join(" ") } });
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
        ([file]) => status.bring(() => set("picture", file)),
        { small: true },
      );
      fill(place, picker);
      if (!more.hidden) fill(more, ...this.details(sector, status, set, remove));
      this.changed();
    };
    /** @type {(key: "picture" | "sound", file?: File) => Promise<void>} */
    const set = async (key, file) => {
      if (!file) sector[key] = "";
      else if (key === "sound") sector.sound = await status.uploadSound(file);
      else sector.picture = await status.upload(key, file);
      redraw();
    };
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
   * @param {Status} status
   * @param {(key: "picture" | "sound", file?: File) => Promise<void>} set
   * @param {() => void} remove
   */
  details(sector, status, set, remove) {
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
        ...soundButtons(status, (file) => set("sound", file)),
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

/**
 * Returns a photo's name as a label, or "" if a camera has made the name up.
 * @param {File} file
 */
function labelOf(file) {
  const stem = file.name
    .replace(/\.\w+$/, "")
    .replace(/[_-]+/g, " ")
    .trim();
  return /\d{3}|^(image|photo)$/i.test(stem) ? "" : stem.charAt(0).toUpperCase() + stem.slice(1);
}
