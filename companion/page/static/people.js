// The list of people, with today's line-up first.

import { part } from "./api.js";
import { el, fill } from "./dom.js";
import { icon } from "./pictures.js";
import { withSeats } from "./seats.js";
import { words } from "./start.js";
import { buttons, empty, keptFresh, link, pictureButton } from "./widgets.js";

/**
 * @typedef {{
 *   id: string, revision: string, called: string, picture: string, has_photo: boolean,
 *   recording: string, name: string, colour: string, face: string | null,
 *   strength: string | null, input: Record<string, any>, notes: boolean, has_notes: boolean,
 * }} Person
 * @typedef {[colour: string, who: string][]} Seats
 * @typedef {{people: Person[], seats: Seats, this_game?: Seats}} Everyone
 */

const FEWEST_PLAYERS = 2;
const LOOK_AGAIN_MS = 3000;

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
  let isWaiting = false;
  const refresh = await keptFresh("people", (/** @type {Everyone} */ found) => {
    const { people, seats, this_game } = found;
    isWaiting = Boolean(this_game);
    const sitter = (/** @type {string} */ who) => people.find((each) => each.id === who);
    const playing = seats.map(([colour, who]) => {
      const person = sitter(who);
      return person ? entry(person) : bareColour(colour, seats.length > FEWEST_PLAYERS);
    });
    const names = this_game?.map(
      ([colour, who]) => sitter(who)?.called ?? words(`colour.${colour}`),
    );
    const resting = people.filter((each) => each.colour === "none").map(entry);
    fill(
      list,
      !people.length && empty("players", words("people.none")),
      el("h2", {}, words(names ? "people.from_next_game" : "people.playing")),
      names && el("p", { class: "quiet" }, words("people.this_game", { names: names.join(", ") })),
      el("ul", {}, ...playing),
      resting.length > 0 && el("h2", {}, words("people.others")),
      resting.length > 0 && el("ul", {}, ...resting),
    );
  });
  // The box tells of a change to its settings, but not of a game's end.
  const looking = setInterval(() => {
    if (!list.isConnected) clearInterval(looking);
    else if (isWaiting) refresh().catch(() => {});
  }, LOOK_AGAIN_MS);
  return refresh;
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
  const notes = link(words("progress.title"), "practice", `#progress/${part(person.id)}`);
  notes.ariaLabel = words("progress.title_of", { name: person.called });
  const hasNotes = person.notes || person.has_notes;
  return el("li", { class: "card" }, row, hasNotes && el("div", { class: "row" }, notes));
}

/**
 * Makes the line for a colour that is in the game, though nobody in particular has it.
 * @param {string} colour
 * @param {boolean} canGo
 */
function bareColour(colour, canGo) {
  const name = words(`colour.${colour}`);
  const takeOut = () => withSeats("DELETE", `seat/${colour}`);
  const row = el(
    "div",
    { class: "row" },
    icon(`pawn:${colour}`),
    el("span", { class: "grow" }, el("strong", {}, name), el("small", {}, words("people.anyone"))),
    canGo && pictureButton(`${words("people.take_out")}: ${name}`, "no", takeOut),
  );
  return el("li", { class: "card" }, row);
}
