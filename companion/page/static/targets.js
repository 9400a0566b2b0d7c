// The box's choices as buttons. Spin and the ways out each have a place that never changes.

import { el, fill } from "./dom.js";
import { boxesIn, fit, fitAsBefore } from "./fitting.js";
import { icon, picture as placed } from "./pictures.js";
import { choose } from "./pointing.js";
import { playerOf } from "./scene.js";
import { start, words } from "./start.js";

/** @typedef {import("./scene.js").View} View */
/** @typedef {import("./scene.js").Target} Target */

/** More choices than this are scrolled, if they would otherwise be too small for their words. */
const ALWAYS_IN_SIGHT = 7;
/** A choice with more letters than this has a row to itself. */
const WHOLE_ROW_LETTERS = 70;
// These are in pixels.
const SMALLEST = { width: 84, height: 52 };
const LETTER_PX = 7;
const LINE_PX = 14;
/** A button that is this many times wider than high has its words beside its picture. */
const WIDE = 1.7;
/** So has one that is lower than this many pixels. */
const LOW = 84;

export class Targets {
  choices = el("div", { class: "choices" });
  spin = el("div", { class: "spins" });
  asides = el("div", { class: "asides" });
  element = el(
    "div",
    { class: "targets", role: "group", "aria-label": words("table.choices") },
    this.choices,
    this.spin,
    this.asides,
  );
  /**
   * How many letters each choice has.
   * @type {number[]}
   */
  lengths = [];

  /** @param {View} view */
  draw(view) {
    const spins = view.targets.filter(({ id }) => id === "spin");
    const asides = view.targets.filter((target) => target.is_aside);
    // The first is in the corner, which is always the menu's.
    asides.sort((a, b) => Number(b.id === "menu") - Number(a.id === "menu"));
    const choices = view.targets.filter((each) => !(spins.includes(each) || each.is_aside));
    const buttons = (/** @type {Target[]} */ some) => some.map((each) => button(view, each, some));
    this.lengths = choices.map((each) => each.words.length);
    fill(this.choices, ...buttons(choices)).scrollTop = 0;
    fill(this.spin, ...buttons(spins));
    // While the box talks there is nothing to choose, and the place shows who it talks to.
    const player = playerOf(view.scene);
    if (!view.targets.length) fill(this.spin, icon(player ? `seat:${player}` : "box", "waiting"));
    fill(this.asides, ...buttons(asides));
  }

  /** Lays the choices out in the grid in which they are largest, and fits their words. */
  arrange() {
    if (this.lengths.length) {
      const { width, height } = this.choices.getBoundingClientRect();
      const { columns, cell } = bestGrid(this.lengths, width, height);
      this.choices.style.setProperty("--columns", String(columns));
      this.choices.style.setProperty("--whole-rows", String(wholeRows(width)));
      this.choices.style.setProperty("--row", `${cell.height}px`);
      this.choices.style.setProperty("--cell", `${cell.width}px`);
      this.choices.classList.toggle("wide", cell.width > WIDE * cell.height || cell.height < LOW);
    }
    for (const part of [this.spin, this.asides])
      fitAsBefore(part, this.choices.childElementCount > 0);
    fit(boxesIn(this.choices, "button:not(.whole)"));
    fit(boxesIn(this.choices, ".whole"));
  }

  /**
   * Shows on the buttons which are ready, which has the box's focus, and where a gaze rests.
   * @param {View} view
   * @param {boolean} takesFocus Whether the keyboard's focus should come back to a button.
   */
  mark(view, takesFocus) {
    const place = this.element;
    for (const { index, ready, owner } of view.targets) {
      const own = /** @type {HTMLElement} */ (place.querySelector(`[data-index="${index}"]`));
      const hasFocus = index === view.focus;
      if (hasFocus && !own.hasAttribute("aria-current")) own.scrollIntoView({ block: "nearest" });
      own.setAttribute("aria-disabled", String(!ready));
      if (hasFocus) own.setAttribute("aria-current", "true");
      else own.removeAttribute("aria-current");
      if (owner) {
        own.style.setProperty("--paint", start.paints[owner]);
        own.classList.toggle("next", owner !== playerOf(view.scene));
      }
      const resting = view.resting?.[0] === index;
      own.classList.toggle("resting", resting);
      own.style.setProperty("--filled", `${resting ? view.resting?.[1] : 0}turn`);
    }
    if (takesFocus && !place.contains(document.activeElement)) {
      const first = place.querySelector(".spin, [aria-current]") ?? place.querySelector("button");
      if (first instanceof HTMLElement) first.focus({ preventScroll: true });
    }
  }
}

/**
 * @param {View} view
 * @param {Target} target
 * @param {Target[]} all Those that it stands among. A picture that most of many share says nothing.
 */
function button(view, { index, id, label, words: text, picture, sticker }, all) {
  const own =
    id === "spin"
      ? { class: "spin" }
      : { "aria-label": label, class: text.length > WHOLE_ROW_LETTERS && "whole" };
  const about = {
    lang: view.language,
    "data-index": index,
    "data-id": id,
    onclick: () => choose(view, index),
  };
  const isShared = all.filter((each) => each.picture === picture).length > 6;
  const shown = el("span", { class: "words" }, el("span", { dir: "auto" }, text));
  const drawn = icon(picture);
  // On Spin one of the two is a face, which nothing may cover.
  const beside = id === "spin" && sticker && icon(sticker, "icon beside");
  if (sticker && sticker !== picture && !beside) drawn.append(placed(sticker, 24, -24, 52));
  return el("button", { ...about, ...own }, !isShared && drawn, shown, beside);
}

/**
 * Says how many rows a choice with very many words takes.
 * @param {number} width
 */
function wholeRows(width) {
  return width < 3.5 * SMALLEST.width ? 2 : 1;
}

/**
 * Finds the number of columns that gives so many buttons the most useful shape.
 * @param {number[]} lengths The longer the words, the wider a button should be.
 * @param {number} width
 * @param {number} height
 */
function bestGrid(lengths, width, height) {
  const usual = lengths.filter((length) => length <= WHOLE_ROW_LETTERS);
  const [count, letters] = [lengths.length, Math.max(0, ...usual)];
  const shape = Math.min(3.2, 1 + letters / 18);
  const most = Math.max(1, Math.floor(width / (SMALLEST.width + letters)));
  const grids = Array.from({ length: Math.min(count, most) }, (_, nth) => {
    const columns = nth + 1;
    const rows = Math.ceil(usual.length / columns) + (count - usual.length) * wholeRows(width);
    const cell = { width: width / columns, height: height / rows };
    return { columns, cell, worth: Math.min(cell.width / shape, cell.height) };
  });
  const { columns, cell } = grids.reduce((best, grid) => (grid.worth > best.worth ? grid : best));
  cell.height = Math.min(cell.height, cell.width * 1.1);
  if (count > ALWAYS_IN_SIGHT) {
    const lines = Math.ceil((letters * LETTER_PX) / (cell.width * 0.6));
    cell.height = Math.max(cell.height, SMALLEST.height, (lines + 1.5) * LINE_PX);
  }
  return { columns, cell };
}
