// Draws the middle of a scene as SVG. It knows no game.

import { dial } from "./dial.js";
import { svg } from "./dom.js";
import { fitted } from "./lettering.js";
import { map } from "./map.js";
import { picture, text } from "./pictures.js";
import { choose } from "./pointing.js";
import { start } from "./start.js";

/**
 * @typedef {import("./start.js").Palette} Palette
 * @typedef {{name: string, picture: string, colour: string, ink: string, own: boolean}} Face
 * @typedef {{faces: Face[], count: number, expected: number}} Bar
 * @typedef {{
 *   body: any, title: string, caption: string, player: string, beside: string[], chosen: string,
 *   badges: string[], counts: {picture: string, number: number}[],
 * }} Scene
 * @typedef {{
 *   index: number, id: string, label: string, words: string, picture: string, ready: boolean,
 *   is_aside: boolean, sticker: string, owner: string,
 * }} Target
 * @typedef {{
 *   question: number, focus: number | null, targets: Target[], is_a_list: boolean,
 *   scene: Scene, language: string,
 *   standings: {player: string, score: number | null}[], by_dwell: boolean, resting: number[] | null,
 *   names: Record<string, string>, portraits: Record<string, import("./pictures.js").Figure[]>,
 *   display: {high_contrast: boolean, motion: boolean, map_rotation: number},
 * }} View
 */

const WIDTH = 135;
const HEIGHT = 100;
const MOST_BARS = 16;

/**
 * @param {View} view
 * @returns {SVGElement[]}
 */
export function body(view) {
  const { body, chosen } = view.scene;
  const palette = view.display.high_contrast ? start.palettes.high_contrast : start.palettes.day;
  switch (body.type) {
    case "Dials":
      return body.dials.map((/** @type {import("./dial.js").Dial} */ each) => dial(each, true));
    case "Map":
      return [map(body, view, palette)];
    case "Result":
      return [stage(...result(body))];
    case "Cards":
      return [stage(...cards(body, view, palette))];
    case "Chart":
      return [stage(...chart(body, palette))];
    case "Carousel":
      return [stage(focused(body.picture, view))];
    default: {
      const hasAButton = view.targets.some((each) => each.picture === chosen);
      return [stage(...poster([...body.pictures, !hasAButton && chosen].filter(Boolean)))];
    }
  }
}

/**
 * Names the player whom a scene is about, if it is about one.
 * @param {Scene} scene
 * @returns {string}
 */
export function playerOf(scene) {
  return scene.player || scene.body.owner;
}

/**
 * Names the colour of the palette that fills the stage behind a scene.
 * @param {Scene} scene
 * @returns {string}
 */
export function backdrop({ body }) {
  // It changes with each spin, so that the same result twice is plainly a new one.
  if (body.type === "Result") return start.backdrops[body.serial % start.backdrops.length];
  return body.colour ?? (body.type === "Chart" ? "card" : "sky");
}

/** @param {import("./dom.js").Child[]} shapes */
function stage(...shapes) {
  return svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" }, ...shapes);
}

/**
 * Draws the choice that has the focus. A tap on it chooses it.
 * @param {string} name
 * @param {View} view
 */
function focused(name, view) {
  const onclick = () => choose(view, view.focus);
  return svg("g", { onclick }, picture(name, WIDTH / 2, HEIGHT / 2, 84));
}

/** @param {string[]} pictures */
function poster(pictures) {
  return slots(pictures.length).map(({ x, y, side }, nth) => picture(pictures[nth], x, y, side));
}

/**
 * Lays squares out in centred rows, as big as they can be, and returns their centres and sides.
 * @param {number} count
 */
function slots(count, width = WIDTH - 4, height = HEIGHT - 4) {
  const sideWith = (/** @type {number} */ columns) =>
    Math.min(width / columns, height / Math.ceil(count / columns));
  let columns = 1;
  for (let tried = 2; tried <= count; tried++) {
    if (sideWith(tried) > sideWith(columns)) columns = tried;
  }
  const side = sideWith(columns);
  const rows = Math.ceil(count / columns);
  return Array.from({ length: count }, (_, nth) => {
    const row = Math.floor(nth / columns);
    const inRow = Math.min(columns, count - row * columns);
    return {
      x: WIDTH / 2 + ((nth % columns) - (inRow - 1) / 2) * side,
      y: HEIGHT / 2 + (row - (rows - 1) / 2) * side,
      side: side * 0.94,
    };
  });
}

/**
 * Draws a face's picture or its name. A name, or a family's own picture, lies on a card.
 * @param {Face} face
 * @param {number} x
 * @param {number} y
 * @param {number} height
 */
function faceCard(face, x, y, height, width = height) {
  if (face.picture && !face.own) return picture(face.picture, x, y, height);
  const card = svg("rect", {
    x: -width / 2,
    y: -height / 2,
    width,
    height,
    rx: height / 7,
    fill: face.colour,
    stroke: start.palettes.day.ink,
    "stroke-width": height / 50,
  });
  const room = { width: width * 0.88, height: height * 0.84, largest: height / 2 };
  const content = face.picture
    ? [picture(face.picture, 0, 0, room.height)]
    : fitted(face.name, room, face.ink);
  return svg("g", { transform: `translate(${x} ${y})` }, card, ...content);
}

/**
 * @param {{faces: Face[], hands: string[], previous: Face[], serial: number}} spin
 */
function result({ faces, hands, previous }) {
  return [
    ...previous.map((face, nth) => faceCard(face, 9, 9 + nth * 15, 13)),
    ...(hands.every(Boolean) ? rowForEachHand(hands, faces) : sideBySide(faces)),
  ];
}

/**
 * @param {string[]} hands
 * @param {Face[]} faces
 */
function rowForEachHand(hands, faces) {
  return faces.flatMap((face, nth) => {
    const y = 26 + 48 * nth;
    return [picture(hands[nth], 40, y, 42), picture("play", 69, y, 13), faceCard(face, 99, y, 44)];
  });
}

/** @param {Face[]} faces */
function sideBySide(faces) {
  const width = 100;
  const isOneName = faces.length === 1 && !faces[0].picture;
  return slots(faces.length, width, 92).map(({ x, y, side }, nth) =>
    faceCard(faces[nth], x, y, side, isOneName ? width : side),
  );
}

/**
 * @param {{faces: Face[], marks: string[], focus: number, ids: string[]}} shown
 * @param {View} view
 * @param {Palette} palette
 */
function cards({ faces, marks, focus, ids }, view, palette) {
  return slots(faces.length).flatMap(({ x, y, side }, nth) => {
    const square = { x: x - side / 2, y: y - side / 2, width: side, height: side };
    const onclick = () => choose(view, view.targets.find(({ id }) => id === ids[nth])?.index);
    return [
      nth === focus && svg("rect", { ...square, rx: side / 6, fill: palette.gold }),
      faceCard(faces[nth], x, y, side * 0.84),
      picture(marks[nth], x + side * 0.3, y + side * 0.3, side * 0.4),
      svg("rect", { ...square, class: "spot", onclick }),
    ];
  });
}

/**
 * Draws the page of bars that has the focus, with a line across each for what was expected.
 * @param {{bars: Bar[], focus: number | null}} shown
 * @param {Palette} palette
 */
function chart({ bars, focus }, palette) {
  const page = Math.min(bars.length, MOST_BARS);
  const first = Math.floor((focus ?? 0) / page) * page;
  const pitch = WIDTH / page;
  const side = Math.min(pitch * 0.9, 18);
  const floor = HEIGHT - side * Math.max(...bars.map((bar) => bar.faces.length)) - 2;
  const tallest = Math.max(1, ...bars.flatMap((bar) => [bar.count, bar.expected]));
  const scale = (floor - 10) / tallest;
  return bars.slice(first, first + page).flatMap(({ faces, count, expected }, nth) => {
    const x = pitch * (nth + 0.5);
    const column = svg("rect", {
      x: x - pitch * 0.3,
      y: floor - count * scale,
      width: pitch * 0.6,
      height: count * scale,
      fill: first + nth === focus ? palette.gold : palette.sky,
      stroke: palette.ink,
      "stroke-width": 0.5,
    });
    const line = svg("rect", {
      x: x - pitch * 0.45,
      y: floor - expected * scale,
      width: pitch * 0.9,
      height: 0.8,
      fill: palette.accent,
    });
    const above = floor - Math.max(count, expected) * scale - 4;
    const digits = text(String(count), x, above, Math.min(6, pitch / 2), palette.ink);
    const labels = faces.map((face, row) =>
      faceCard(face, x, floor + 1 + side * (row + 0.5), side),
    );
    return [column, line, digits, ...labels];
  });
}
