// Every setting. A change is saved at once.

import { ask, Refused } from "./api.js";
import { el, fill } from "./dom.js";
import { control, labelled } from "./fields.js";
import { withSeats } from "./seats.js";
import { start, words } from "./start.js";
import { Status } from "./status.js";
import { buttons, group, keptFresh, link, toast } from "./widgets.js";

/** @typedef {import("./fields.js").Field} Field */
/** @typedef {{title: string, picture: string, fields: Field[], address: string}} Group */

const SECONDS_IN_A_YEAR = 365 * 24 * 3600;

/** @type {import("./main.js").Screen} */
export async function show(main) {
  const list = el("div");
  /** @type {Map<string, Setting>} */
  const settings = new Map();
  let layout = "";
  const refresh = await keptFresh("settings", (/** @type {Group[]} */ groups) => {
    const keys = JSON.stringify(groups.map((each) => [each.title, ...each.fields.map(nameOf)]));
    const place = (/** @type {Field} */ field) => {
      const setting = settings.get(nameOf(field)) ?? new Setting(field, () => refresh());
      settings.set(nameOf(field), setting);
      setting.follow(field);
      return setting.element;
    };
    const placed = groups.map((each) => each.fields.map(place));
    if (keys === layout) return;
    layout = keys;
    regroup(list, groups, placed);
  });
  /** @type {Record<string, {name: string, picture: string}>} */
  const layouts = await ask("GET", "layouts");
  const boards = Object.entries(layouts).map(([game, { name, picture }]) =>
    link(words("layout.open", { name }), picture, `#layout/${game}`, "wide"),
  );
  const voices = buttons(link(words("voices.title"), "speech", "#voices/settings"));
  fill(
    main,
    el("h1", {}, words("tab.settings")),
    el("p", { class: "quiet" }, words("settings.at_once")),
    buttons(...boards, link(words("camera.title"), "camera", "#camera", "wide")),
    list,
    voices,
    pageLanguage(),
  );
  return refresh;
}

/**
 * Names a field's control, which is made afresh if its choices are called something else.
 * @param {Field} field
 */
function nameOf(field) {
  return String([field.key, field.options]);
}

/**
 * Draws the groups afresh. Those that were open stay open, and the focus stays where it is.
 * @param {HTMLElement} list
 * @param {Group[]} groups
 * @param {HTMLElement[][]} controls The controls of each group.
 */
function regroup(list, groups, controls) {
  const open = [...list.querySelectorAll("[open] > summary")].map((each) => each.textContent);
  const focus = document.activeElement;
  const drawn = groups.map(({ title, picture, address }, nth) => {
    if (address) return buttons(link(title, picture, address, "wide"));
    const element = group(title, picture, ...controls[nth]);
    element.open = open.includes(title);
    return element;
  });
  fill(list, ...drawn);
  if (focus instanceof HTMLElement && list.contains(focus)) focus.focus();
}

/** One setting's control, which saves its own changes and follows the box's. */
class Setting {
  status = new Status();
  /** Whether something typed is unsaved. It then stays, whatever the box does. */
  isEdited = false;
  saving = Promise.resolve();
  saveInTurn = () => {
    this.saving = this.saving.then(() => this.save());
  };

  /**
   * @param {Field} field
   * @param {() => Promise<void>} refresh
   */
  constructor(field, refresh) {
    this.field = field;
    this.refresh = refresh;
    /** The value that the parent last saw, by which the box notices a change from elsewhere. */
    this.seen = field.value;
    this.control = control(field);
    this.element = el("div", {}, this.control.element, this.status.element);
    this.element.oninput = () => {
      this.isEdited = true;
    };
    this.element.onchange = this.saveInTurn;
  }

  /** @param {Field} field */
  follow(field) {
    this.field = field;
    if (this.isEdited) return;
    this.seen = field.value;
    this.control.set(field.value);
  }

  async save() {
    const value = this.control.get();
    const awaitsASecondPlayer = this.field.type === "order" && value.length === 1;
    if (awaitsASecondPlayer) return;
    const { key } = this.field;
    let isWanted = true;
    const error = await this.status.run(async () => {
      isWanted = Boolean(await withSeats("POST", "settings", { key, value, was: this.seen }));
    });
    if (!isWanted) {
      this.isEdited = false;
      return this.follow(this.field);
    }
    this.element
      .querySelector("input, select")
      ?.setAttribute("aria-invalid", String(Boolean(error)));
    if (error instanceof Refused && error.reason === "conflict") {
      await this.refresh();
      this.seen = this.field.value;
    }
    if (error instanceof Refused && error.reason === "offline") {
      this.status.show(new Refused("not_yet"));
      addEventListener("reached", this.saveInTurn, { once: true });
    }
    if (error) return;
    this.seen = value;
    this.isEdited = JSON.stringify(this.control.get()) !== JSON.stringify(value);
    if (!this.isEdited) this.control.set(value);
    toast(words("saved"));
    if (String(key) === "language") location.reload();
  }
}

/** Makes the list of languages for this device's page, which need not be the box's. */
function pageLanguage() {
  const options = Object.entries(start.languages).map(([code, name]) =>
    el("option", { value: code, lang: code, selected: code === start.language }, name),
  );
  const select = el("select", {}, ...options);
  select.onchange = () => {
    const secure = location.protocol === "https:" ? "; secure" : "";
    // biome-ignore lint/suspicious/noDocumentCookie: older browsers have no cookie store
    document.cookie = `language=${select.value}; max-age=${SECONDS_IN_A_YEAR}; samesite=lax${secure}`;
    location.reload();
  };
  return labelled(words("settings.page_language"), select);
}
