// Labelled controls, and the one for each kind of setting.

import { el, fill } from "./dom.js";
import { icon } from "./pictures.js";
import { words } from "./start.js";

/**
 * @typedef {{
 *   key: string[], label: string, value: any, hint?: string, least?: number, most?: number,
 *   type: "flag" | "whole" | "number" | "choice" | "text" | "order", options?: [any, string][],
 * }} Field
 * @typedef {{element: HTMLElement, get: () => any, set: (value: any) => void}} Control
 */

/** Counts the controls, to give each an id of its own. */
let count = 0;

/**
 * @param {string} text
 * @param {HTMLElement} control
 */
export function labelled(text, control, hint = "") {
  control.id = `field-${++count}`;
  const note = hint && el("small", { id: `${control.id}-hint` }, hint);
  if (note) control.setAttribute("aria-describedby", note.id);
  if (control.getAttribute("type") === "checkbox") {
    return el("div", { class: "field" }, el("label", { class: "flag" }, control, text), note);
  }
  return el("div", { class: "field" }, el("label", { for: control.id }, text), control, note);
}

/**
 * Makes a set of radio buttons, each with a picture.
 * @param {string} title
 * @param {[value: string, text: string, picture: string, note?: string][]} options
 * @param {string} value
 * @param {(value: string) => void} chosen
 */
export function picks(title, options, value, chosen) {
  const name = `picks-${++count}`;
  const each = options.map(([own, text, picture, note]) => {
    const radio = el("input", {
      type: "radio",
      name,
      checked: own === value,
      onchange: () => chosen(own),
    });
    return el("label", {}, radio, icon(picture), text, note && el("small", {}, note));
  });
  return el("fieldset", {}, el("legend", {}, title), el("div", { class: "picks" }, ...each));
}

/**
 * Makes a list to choose from, whose values need not be texts.
 * @param {[any, string][]} options
 * @param {string} nothing What to call having chosen none of them.
 */
function choice(options, nothing) {
  const all = nothing ? [[null, nothing], ...options] : options;
  const select = el("select", {}, ...all.map(([, text]) => el("option", {}, text)));
  return {
    select,
    get: () => all[select.selectedIndex]?.[0],
    set: (/** @type {any} */ value) => {
      select.selectedIndex = Math.max(
        0,
        all.findIndex(([own]) => own === (value ?? null)),
      );
    },
  };
}

/**
 * Makes the control that suits a field.
 * @param {Field} field
 * @param {string} nothing What an empty control means, if it may be left so.
 * @returns {Control}
 */
export function control(field, nothing = "") {
  const unset = nothing || (field.value === null ? words("not_chosen") : "");
  if (field.type === "order") return order(field);
  // A checkbox cannot be left unset.
  if (field.type === "choice" || (field.type === "flag" && unset)) return list(field, unset);
  return field.type === "flag" ? checkbox(field) : textBox(field, nothing);
}

/**
 * @param {Field} field
 * @param {string} nothing
 * @returns {Control}
 */
function list(field, nothing) {
  /** @type {[boolean, string][]} */
  const yesOrNo = [
    [true, words("yes")],
    [false, words("no")],
  ];
  const { select, get, set } = choice(field.options ?? yesOrNo, nothing);
  return { element: labelled(field.label, select, field.hint), get, set };
}

/**
 * @param {Field} field
 * @returns {Control}
 */
function checkbox(field) {
  const input = el("input", { type: "checkbox" });
  return {
    element: labelled(field.label, input, field.hint),
    get: () => input.checked,
    set: (value) => {
      input.checked = value;
    },
  };
}

/**
 * Makes a box to type in. It is for a number if the field has a range.
 * @param {Field} field
 * @param {string} nothing
 * @returns {Control}
 */
function textBox(field, nothing) {
  const input = el("input", { name: field.key.join("."), placeholder: nothing || false });
  const range =
    field.most === undefined ? "" : words("range", { least: field.least ?? 0, most: field.most });
  if (range) input.inputMode = field.type === "whole" ? "numeric" : "decimal";
  return {
    element: labelled(field.label, input, [field.hint, range].filter(Boolean).join(" ")),
    get: () => (range ? numberIn(input.value.trim()) : input.value.trim()),
    set: (value) => {
      input.value = value ?? "";
    },
  };
}

/**
 * Reads a number, or null from an empty box. Anything else stays as typed, for the box to refuse.
 * @param {string} typed
 */
function numberIn(typed) {
  if (!typed) return null;
  const number = Number(typed.replace(",", "."));
  return Number.isFinite(number) ? number : typed;
}

/**
 * Makes the control for an order of players: a list for each place, and one for adding a place.
 * @param {Field} field
 * @returns {Control}
 */
function order(field) {
  const options = field.options ?? [];
  const places = options.map((_, nth) => {
    const place = choice(options, words("nobody"));
    place.select.ariaLabel = words("place", { number: nth + 1 });
    return place;
  });
  const element = el("fieldset");
  fill(element, el("legend", {}, field.label), ...places.map((place) => place.select));
  const get = () => [...new Set(places.map((place) => place.get()).filter(Boolean))];
  /** @type {string[]} */
  let shown = [];
  places.forEach((place, nth) => {
    // Taking another place's colour swaps the two, so that no player is dropped.
    place.select.addEventListener("change", () => {
      const other = places.find(
        (each) => each !== place && each.get() && each.get() === place.get(),
      );
      other?.set(shown[nth]);
      shown = places.map((each) => each.get());
    });
  });
  const set = (/** @type {string[]} */ colours) => {
    shown = colours;
    places.forEach((place, nth) => {
      place.set(colours[nth]);
      place.select.hidden = nth > Math.max(1, colours.length);
    });
  };
  return { element, get, set };
}
