// The box's own scenes, live, with its choices as buttons.

import { el, fill } from "./dom.js";
import { live } from "./live.js";
import { icon, usePortraits } from "./pictures.js";
import { choose, Gaze } from "./pointing.js";
import { body } from "./scene.js";
import { start, words } from "./start.js";
import { pictureButton } from "./widgets.js";

/** @typedef {import("./scene.js").View} View */

/** With more targets than this, the list takes room from the scene, unless that is a map. */
const FEW_TARGETS = 8;
/** With more targets than this, or more than a few beside a map, only their pictures show. */
const MANY_TARGETS = 24;

/** @type {import("./main.js").Screen} */
export async function show(main) {
  const seats = el("div", { class: "seats" });
  const title = el("h1");
  const stage = el("div", { class: "stage" });
  const caption = el("p", { class: "caption", role: "status" });
  const targets = el("div", {
    class: "targets",
    role: "group",
    "aria-label": words("table.choices"),
  });
  const enlarge =
    document.fullscreenEnabled &&
    pictureButton(words("table.full_screen"), "tablet", () =>
      document.fullscreenElement ? document.exitFullscreen() : main.requestFullscreen(),
    );
  main.className = start.role === "parent" ? "table with-tabs" : "table";
  fill(main, seats, fill(title, unseenTitle()), stage, caption, targets);
  const gaze = new Gaze(main);
  /** @type {Map<HTMLElement, string>} */
  const drawn = new Map();
  let people = "";

  /**
   * Fills a place again only if its state has changed, so that a finger or a screen reader
   * keeps its place.
   * @param {HTMLElement} place
   * @param {unknown} state
   * @param {() => import("./dom.js").Child[]} content
   */
  function update(place, state, content) {
    const text = JSON.stringify([state, people]);
    if (drawn.get(place) !== text) fill(place, ...content());
    drawn.set(place, text);
  }

  live.onView = (view) => {
    const { scene } = view;
    const hadFocus =
      targets.contains(document.activeElement) || document.activeElement === document.body;
    people = JSON.stringify([view.names, view.portraits]);
    usePortraits(view.portraits);
    arrange(main, view);
    caption.lang = view.language;
    update(seats, [scene.player, scene.beside, scene.badges, scene.counts, view.standings], () => [
      ...strip(view),
      enlarge,
    ]);
    update(title, scene.title, () => [
      scene.title ? el("span", { lang: view.language }, scene.title) : unseenTitle(),
    ]);
    update(stage, [scene.body, scene.chosen, view.display, view.question], () => body(view));
    update(caption, scene.caption, () => [scene.caption]);
    update(targets, [view.question, view.targets.map((each) => each.label)], () => buttons(view));
    mark(targets, view, hadFocus);
    gaze.shown(view);
  };
}

/** Returns a heading for screen readers, for a scene that has no title. */
function unseenTitle() {
  return el("span", { class: "unseen" }, words("tab.table"));
}

/**
 * Sets the classes by which the styles lay the screen out.
 * @param {HTMLElement} main
 * @param {View} view
 */
function arrange(main, { display, by_dwell, targets, scene }) {
  const isMap = scene.body.type === "Map";
  main.classList.toggle("contrast", display.high_contrast);
  main.classList.toggle("still", !display.motion);
  main.classList.toggle("dwell", by_dwell);
  main.classList.toggle("long", targets.length > FEW_TARGETS && !isMap);
  main.classList.toggle("crowded", targets.length > (isMap ? FEW_TARGETS : MANY_TARGETS));
}

/**
 * Draws every player, what was spun, what is left, and any trouble.
 * @param {View} view
 */
function strip({ scene, names, standings }) {
  const players = standings.map(({ player, score }) =>
    el(
      "span",
      { class: "seat", "aria-current": player === scene.player && "true" },
      icon(`seat:${player}`),
      el("span", { dir: "auto" }, names[player]),
      score !== null && el("span", { class: "score" }, String(score)),
    ),
  );
  const counts = scene.counts.map(({ picture, number }) =>
    el(
      "span",
      { class: "seat" },
      icon(picture),
      el("span", { class: "unseen" }, words(`table.${picture.replace("-", "_")}`)),
      String(number),
    ),
  );
  const badges = scene.badges.map((badge) =>
    el(
      "span",
      { role: "img", "aria-label": words(`badge.${badge.replace("-", "_")}`) },
      icon(badge),
    ),
  );
  return [...players, ...scene.beside.map((picture) => icon(picture)), ...counts, ...badges];
}

/** @param {View} view */
function buttons(view) {
  return view.targets.map(({ index, id, label, words: text, picture }) => {
    const own = id === "spin" ? { class: "spin" } : { "aria-label": label };
    const about = {
      lang: view.language,
      "data-index": index,
      "data-id": id,
      onclick: () => choose(view, index),
    };
    return el("button", { ...about, ...own }, icon(picture), el("span", { dir: "auto" }, text));
  });
}

/**
 * Shows on the buttons which are ready, which has the box's focus, and where a gaze rests.
 * @param {HTMLElement} place
 * @param {View} view
 * @param {boolean} takesFocus Whether the keyboard's focus should come back to a button.
 */
function mark(place, view, takesFocus) {
  for (const { index, ready } of view.targets) {
    const button = /** @type {HTMLElement} */ (place.querySelector(`[data-index="${index}"]`));
    const moved = index === view.focus && !button.ariaCurrent;
    button.ariaDisabled = String(!ready);
    button.ariaCurrent = index === view.focus ? "true" : null;
    const resting = view.resting?.[0] === index;
    button.classList.toggle("resting", resting);
    button.style.setProperty("--filled", `${resting ? view.resting?.[1] : 0}turn`);
    if (moved) button.scrollIntoView({ block: "nearest" });
  }
  if (takesFocus && !place.contains(document.activeElement)) {
    const first = place.querySelector(".spin, [aria-current], button");
    if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  }
}
