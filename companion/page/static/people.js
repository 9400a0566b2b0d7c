// The list of people.

import { part } from "./api.js";
import { el, fill } from "./dom.js";
import { icon } from "./pictures.js";
import { words } from "./start.js";
import { buttons, empty, keptFresh, link } from "./widgets.js";

/**
 * @typedef {{
 *   id: string, revision: string, called: string, picture: string, has_photo: boolean,
 *   recording: string, name: string, colour: string, face: string | null,
 *   strength: string | null, input: Record<string, any>,
 * }} Person
 */

/** @type {import("./main.js").Screen} */
export async function show(main) {
  const list = el("div");
  const add = link(words("people.add"), "new", "#person", "main");
  const box = link(words("people.add_box"), "box", "#person/%20box");
  fill(
    main,
    el("h1", {}, words("tab.people")),
    list,
    buttons(add, box, link(words("voices.title"), "speech", "#voices")),
  );
  return keptFresh("people", (/** @type {{people: Person[]}} */ { people }) => {
    fill(
      list,
      people.length ? el("ul", {}, ...people.map(entry)) : empty("players", words("people.none")),
    );
  });
}

/** @param {Person} person */
function entry(person) {
  const plays = person.colour !== "none";
  const seat = plays
    ? words("people.plays", { colour: words(`colour.${person.colour}`) })
    : words("people.sits_out");
  const text = el(
    "span",
    { class: "grow" },
    el("strong", { dir: "auto" }, person.called),
    el("small", {}, seat),
  );
  const row = el(
    "a",
    { class: "row", href: `#person/${part(person.id)}` },
    icon(person.picture),
    text,
    plays && icon(`pawn:${person.colour}`),
  );
  return el("li", { class: "card" }, row);
}
