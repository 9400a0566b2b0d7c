// The box's own scenes, live, with the players and the choices round them.

import { el, fill, hasChanged, redraw } from "./dom.js";
import { boxesIn, fit, forgetFits } from "./fitting.js";
import { live } from "./live.js";
import { icon, usePortraits } from "./pictures.js";
import { Gaze } from "./pointing.js";
import { backdrop, body, playerOf } from "./scene.js";
import { start, words } from "./start.js";
import { Targets } from "./targets.js";
import { pictureButton } from "./widgets.js";

/** @typedef {import("./scene.js").View} View */

/** @type {import("./main.js").Screen} */
export async function show(main) {
  const seats = el("div", { class: "seats" });
  const stage = el("div", { class: "stage" });
  const corner = el("div", { class: "corner" });
  const spun = el("div", { class: "spun" });
  const title = el("h1", {}, unseenTitle());
  const caption = el("p", { class: "caption", role: "status" });
  const said = el("div", { class: "words" }, el("div", {}, title, caption));
  const band = el("div", { class: "band" }, spun, said, corner, fullScreenButton());
  const targets = new Targets();
  main.className = start.role === "parent" ? "table with-tabs" : "table";
  fill(main, seats, stage, band, targets.element);
  const gaze = new Gaze(main);
  let people = "";

  /**
   * Draws a place again only if its state has changed, so that a finger or a screen reader
   * keeps its place.
   * @param {HTMLElement} place
   * @param {unknown} state
   * @param {() => unknown} draw
   */
  function update(place, state, draw) {
    if (hasChanged(place, [state, people])) draw();
  }

  function fitBand() {
    band.classList.remove("tall");
    fit([said]);
    band.classList.toggle("tall", said.classList.contains("tight"));
  }

  /** Seats that are hidden cannot be measured, so they are drawn again when they come back. */
  function fitAll() {
    forgetFits();
    if (main.classList.contains("list")) hasChanged(seats, null);
    else fit(boxesIn(seats));
    fitBand();
    targets.arrange();
  }

  live.onView = (view) => {
    const { scene } = view;
    const hadFocus =
      targets.element.contains(document.activeElement) || document.activeElement === document.body;
    people = JSON.stringify([view.names, view.portraits, view.display]);
    usePortraits(view.portraits);
    setClasses(main, view);
    const layout = main.className;
    /** @type {(() => void)[]} */
    const fittings = [];
    const player = playerOf(scene);
    // A list hides the seats, which are as they were when it has gone.
    if (!main.classList.contains("list")) {
      const widths = view.standings.map((each) => [each.player, `${each.score ?? ""}`.length]);
      update(seats, [widths, layout], () => {
        fill(seats, ...view.standings.map((each) => seat(each.player, view.names)));
        fittings.push(() => fit(boxesIn(seats)));
      });
      markSeats(seats, view, player);
    }
    update(stage, [scene.body, scene.chosen, view.question], () => {
      stage.dataset.body = scene.body.type;
      stage.dataset.backdrop = backdrop(scene);
      stage.style.backgroundColor = `var(--${backdrop(scene)})`;
      const drawings = body(view);
      if (drawings[0] !== stage.firstChild) fill(stage, ...drawings);
    });
    // Under a question, the words of the button in focus would read as its answer.
    const isAButton = view.targets.some((each) => each.words === scene.caption);
    const spoken = scene.title && isAButton ? "" : scene.caption;
    // While an arrow turns nothing is said, and the band names whose spin it is.
    const heading = scene.title || (!spoken && view.names[player]);
    const told = [heading, spoken, scene.beside, scene.counts, scene.badges];
    update(band, [told, layout], () => {
      said.lang = view.language;
      fill(spun, ...scene.beside.map((picture) => icon(picture)));
      fill(corner, ...tallies(scene));
      fill(title, heading || unseenTitle());
      if (caption.textContent !== spoken) fill(caption, spoken);
      said.classList.toggle("asks", Boolean(scene.title));
      fittings.push(fitBand);
    });
    const offered = view.targets.length ? view.targets.map((each) => each.label) : player;
    update(targets.element, [view.question, offered, layout], () => {
      targets.draw(view);
      fittings.unshift(() => targets.arrange());
    });
    // Each measurement lays the page out, so none is taken until all has been drawn.
    for (const fitting of fittings) fitting();
    targets.mark(view, hadFocus);
    gaze.shown(view);
  };
  new ResizeObserver(fitAll).observe(main);
  document.fonts.onloadingdone = fitAll;
}

/** The whole page goes full screen, so that it can still say when the box is out of reach. */
function fullScreenButton() {
  const toggle = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
  return (
    document.fullscreenEnabled && pictureButton(words("table.full_screen"), "full-screen", toggle)
  );
}

/** Returns a heading for screen readers, for a scene that has no title. */
function unseenTitle() {
  return el("span", { class: "unseen", lang: start.language }, words("tab.table"));
}

/**
 * Sets the classes by which the styles lay the screen out. They hold for a whole question.
 * @param {HTMLElement} main
 * @param {View} view
 */
function setClasses(main, { display, by_dwell, is_a_list, standings }) {
  main.classList.toggle("contrast", display.high_contrast);
  main.classList.toggle("still", !display.motion);
  main.classList.toggle("dwell", by_dwell);
  main.classList.toggle("list", is_a_list && !by_dwell);
  main.classList.toggle("seated", standings.length > 0);
  main.classList.toggle("crowd", standings.length > 4);
}

/**
 * @param {string} player
 * @param {View["names"]} names
 */
function seat(player, names) {
  const own = el(
    "div",
    { class: "seat" },
    icon(`seat:${player}`),
    el("span", { class: "words" }, el("span", { dir: "auto" }, names[player])),
    el("span", { class: "score" }),
  );
  own.style.setProperty("--paint", start.paints[player]);
  return own;
}

/**
 * Shows on the seats the scores, whose turn it is, and who spins next.
 * @param {HTMLElement} seats
 * @param {View} view
 * @param {string} current
 */
function markSeats(seats, { standings, targets }, current) {
  standings.forEach(({ player, score }, nth) => {
    const own = seats.children[nth];
    const spinsNext = targets.some(({ owner }) => owner === player);
    own.setAttribute("aria-current", String(player === current));
    own.classList.toggle("next", spinsNext && player !== current);
    redraw(own.children[2], score, () => [score !== null && String(score)]);
  });
}

/**
 * Draws what is left of a round, and any trouble.
 * @param {import("./scene.js").Scene} scene
 */
function tallies({ counts, badges }) {
  const key = (/** @type {string} */ picture) => picture.replace("-", "_");
  return [
    ...counts.map(({ picture, number }) =>
      el(
        "span",
        {},
        icon(picture),
        el("span", { class: "unseen" }, words(`table.${key(picture)}`)),
        String(number),
      ),
    ),
    ...badges.map((badge) =>
      el("span", { role: "img", "aria-label": words(`badge.${key(badge)}`) }, icon(badge)),
    ),
  ];
}
