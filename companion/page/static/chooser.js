// A list's rows with the box's guess marked, which a parent changes by tapping.
// The box reads the list and makes the labels. This only shows them, and keeps the choices.

import { ask } from "./api.js";
import { el, fill } from "./dom.js";
import { labelled } from "./fields.js";
import { icon } from "./pictures.js";
import { words } from "./start.js";
import { explain } from "./status.js";

/**
 * @typedef {{number: number, cells: Record<number, string>, width: number}} ListRow
 * @typedef {{
 *   name: number[], count: number | null, left_out: number[], takes_markers_off: boolean,
 * }} Choice
 * @typedef {{label: string, weight?: string}} Chosen
 * @typedef {{sectors: Record<number, Chosen>, has_markers: boolean, not_counts: string[]}} Outcome
 * @typedef {{
 *   sheet: string, rows: ListRow[], choice: Choice, outcome: Outcome, doubted: number[],
 *   countable: number[], heading: number | null, is_name_guessed: boolean,
 * }} List
 */

export class Chooser {
  element = el("div", { class: "chooser" });
  fault = el("div", { class: "fault", role: "alert" });
  /** @type {List | null} */
  list = null;
  /**
   * What the parent has changed of the guess. It outlasts an edit of the text.
   * @type {Partial<Choice>}
   */
  overruled = {};
  /**
   * The rows that the parent has ticked or unticked, by what they hold.
   * @type {Map<string, boolean>}
   */
  ticked = new Map();
  /**
   * The box's answer for the choice as it stands, or null if it has to be asked.
   * @type {Promise<Outcome> | null}
   */
  outcome = null;
  /**
   * Each brings one part of the table up to date, so that the focus and a finger keep their place.
   * @type {((choice: Choice, outcome: Outcome) => void)[]}
   */
  updates = [];
  /** @type {Map<number, HTMLElement>} */
  odds = new Map();

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
  }

  /**
   * Shows a list in place of the last one. With null, it shows none and forgets the choices.
   * @param {List | null} list
   */
  show(list) {
    if (!list || list.sheet !== this.list?.sheet) this.ticked.clear();
    if (!list || shape(list) !== shape(this.list)) this.overruled = {};
    this.list = list;
    this.updates = [];
    this.odds.clear();
    fill(this.fault);
    if (!list) return void fill(this.element);
    const isAsGuessed = JSON.stringify(this.choice(list)) === JSON.stringify(list.choice);
    this.outcome = isAsGuessed ? Promise.resolve(list.outcome) : null;
    const columns = columnsOf(list);
    fill(
      this.element,
      el("p", { class: "quiet" }, words(columns.length ? "list.how_table" : "list.how")),
      this.warnings(list),
      this.markers(),
      this.table(list, columns),
      this.fault,
    );
    for (const update of this.updates) update(list.choice, list.outcome);
    this.refresh();
  }

  /** Returns the list with what the parent has changed, as `resume` takes it. */
  state() {
    return { list: this.list, overruled: this.overruled, ticked: [...this.ticked] };
  }

  /** @param {ReturnType<Chooser["state"]>} state */
  resume({ list, overruled, ticked }) {
    Object.assign(this, { list, overruled, ticked: new Map(ticked) });
    this.show(list);
  }

  /**
   * Returns the label and weight of each chosen row, once the box has made them.
   * @returns {Promise<Chosen[]>}
   */
  async sectors() {
    return this.list ? Object.values((await this.asked(this.list)).sectors) : [];
  }

  /**
   * Writes the odds beside the chosen rows, and returns how many those are.
   * @param {(nth: number) => string} text
   */
  showOdds(text) {
    const places = [...this.odds.values()].filter((place) => !place.hidden);
    places.forEach((place, nth) => {
      place.textContent = text(nth);
    });
    return places.length;
  }

  /** @param {List} list */
  choice(list) {
    const keys = keysOf(list);
    const isOut = (/** @type {number} */ number) =>
      !(this.ticked.get(keys[number]) ?? !list.choice.left_out.includes(number));
    const leftOut = list.rows.map((row) => row.number).filter(isOut);
    return { ...list.choice, ...this.overruled, left_out: leftOut };
  }

  /** @param {List} list */
  asked(list) {
    this.outcome ??= ask("POST", "lists/chosen", { rows: list.rows, choice: this.choice(list) });
    const asking = this.outcome;
    asking.catch(() => {
      if (this.outcome === asking) this.outcome = null;
    });
    return asking;
  }

  /** @param {Partial<Choice>} change */
  overrule(change = {}) {
    Object.assign(this.overruled, change);
    this.outcome = null;
    this.refresh();
    this.changed();
  }

  async refresh() {
    if (!this.list) return;
    const { list } = this;
    const choice = this.choice(list);
    const asking = this.asked(list);
    try {
      const outcome = await asking;
      if (asking !== this.outcome || list !== this.list) return;
      for (const update of this.updates) update(choice, outcome);
      const [cell] = outcome.not_counts;
      fill(this.fault, cell && words("list.not_a_count", { cell }));
    } catch (error) {
      fill(this.fault, ...explain(error));
    }
  }

  /**
   * Makes the place for what a parent could miss, since the table scrolls both ways.
   * @param {List} list
   */
  warnings(list) {
    const place = el("div", { role: "status" });
    const heading = list.rows.find((row) => row.number === list.heading);
    this.updates.push(({ name, count, left_out }, { sectors }) => {
      const wanted = list.rows.filter((row) => !left_out.includes(row.number));
      const nameless = wanted.filter((row) => !sectors[row.number]).length;
      const counts = (/** @type {number} */ column) =>
        words("list.odds", { column: heading?.cells[column] ?? column + 1 });
      const texts = [
        list.doubted.some((number) => sectors[number]) && words("list.doubt"),
        list.is_name_guessed && !this.overruled.name && words("list.guessed"),
        name.length > 0 && nameless > 0 && words("list.nameless", { count: nameless }),
        count !== null && counts(count),
      ];
      fill(place, ...texts.map((text) => text && el("p", { class: "row" }, icon("warning"), text)));
    });
    return place;
  }

  markers() {
    const tick = el("input", { type: "checkbox" });
    tick.onchange = () => this.overrule({ takes_markers_off: tick.checked });
    const field = labelled(words("list.markers"), tick);
    this.updates.push((choice, outcome) => {
      field.hidden = !outcome.has_markers;
      tick.checked = choice.takes_markers_off;
    });
    return field;
  }

  /**
   * @param {List} list
   * @param {number[]} columns
   */
  table(list, columns) {
    const keys = keysOf(list);
    const head = el(
      "tr",
      {},
      el("th", { scope: "col" }, words("list.on_the_wheel")),
      ...columns.map((column) => this.columnHead(list, column)),
    );
    const rows = list.rows.map((row) => this.row(list, row, keys[row.number], columns));
    return el(
      "div",
      { class: "rows" },
      el("table", {}, columns.length > 0 && el("thead", {}, head), el("tbody", {}, ...rows)),
    );
  }

  /**
   * Makes the two switches of a column: is it part of the name, and is it the count?
   * @param {List} list
   * @param {number} column
   */
  columnHead(list, column) {
    const toggle = (/** @type {string} */ text, /** @type {() => void} */ onclick) => {
      const name = `${text}: ${words("list.column", { number: column + 1 })}`;
      return el("button", { type: "button", "aria-label": name, onclick }, text);
    };
    const naming = toggle(words("list.name"), () => {
      const { name, count } = this.choice(list);
      const others = name.filter((each) => each !== column);
      this.overrule({
        name: name.includes(column) ? others : [...name, column],
        count: count === column ? null : count,
      });
    });
    const counting = toggle(words("list.count"), () => {
      const { name, count } = this.choice(list);
      this.overrule({
        name: name.filter((each) => each !== column),
        count: count === column ? null : column,
      });
    });
    this.updates.push(({ name, count }) => {
      naming.ariaPressed = String(name.includes(column));
      counting.ariaPressed = String(count === column);
      counting.hidden = count !== column && !list.countable.includes(column);
    });
    return el("th", { scope: "col" }, naming, counting);
  }

  /**
   * @param {List} list
   * @param {ListRow} row
   * @param {string} key
   * @param {number[]} columns
   */
  row(list, row, key, columns) {
    const tick = el("input", { type: "checkbox" });
    tick.onchange = () => {
      this.ticked.set(key, tick.checked);
      this.overrule();
    };
    const label = el("span", { class: "grow", dir: "auto" });
    const odds = el("span", { class: "odds", "aria-hidden": "true" });
    const doubt = list.doubted.includes(row.number) && icon("warning");
    const onclick = () => tick.click();
    const cells = columns.map((column) => el("td", { dir: "auto", onclick }, row.cells[column]));
    const first = el("th", { scope: "row" }, el("label", {}, tick, label, doubt, odds));
    const whole = el("tr", {}, first, ...cells);
    this.odds.set(row.number, odds);
    this.updates.push(({ name, count, left_out }, { sectors }) => {
      const sector = sectors[row.number];
      const named = name.map((column) => row.cells[column]).filter(Boolean);
      label.textContent = sector?.label ?? (named.join(" ") || Object.values(row.cells)[0]);
      tick.checked = !left_out.includes(row.number) && named.length > 0;
      tick.disabled = !named.length;
      odds.hidden = !sector;
      whole.classList.toggle("out", !sector);
      cells.forEach((cell, nth) => {
        cell.classList.toggle("used", name.includes(columns[nth]) || count === columns[nth]);
      });
    });
    return whole;
  }
}

/**
 * Returns the columns to choose between. A list with only one has none.
 * @param {List} list
 */
function columnsOf(list) {
  const all = new Set(list.rows.flatMap((row) => Object.keys(row.cells).map(Number)));
  return all.size > 1 ? [...all].sort((first, second) => first - second) : [];
}

/**
 * Returns what has to stay the same for a choice of columns to mean the same.
 * @param {List | null} list
 */
function shape(list) {
  return list && `${list.sheet} ${columnsOf(list)}`;
}

/**
 * Returns a key for each row, by its number, that holds when lines are added above it.
 * @param {List} list
 */
function keysOf(list) {
  /** @type {Map<string, number>} */
  const seen = new Map();
  /** @type {Record<number, string>} */
  const keys = {};
  for (const row of list.rows) {
    const text = JSON.stringify(row.cells);
    seen.set(text, (seen.get(text) ?? 0) + 1);
    keys[row.number] = `${seen.get(text)} ${text}`;
  }
  return keys;
}
