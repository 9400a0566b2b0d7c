// Draws the middle of a scene as SVG. It knows no game.

import { dial, faceCard } from "./dial.js";
import { svg } from "./dom.js";
import { map } from "./map.js";
import { picture, text } from "./pictures.js";
import { choose } from "./pointing.js";
import { start } from "./start.js";

/**
 * @typedef {import("./dial.js").Face} Face
 * @typedef {{
 *   body: any, title: string, caption: string, player: string, beside: string[], chosen: string,
 *   badges: string[], counts: {picture: string, number: number}[],
 * }} Scene
 * @typedef {{index: number, id: string, label: string, words: string, picture: string, ready: boolean}} Target
 * @typedef {{
 *   question: number, focus: number | null, targets: Target[], scene: Scene, language: string,
 *   standings: {player: string, score: number | null}[], by_dwell: boolean, resting: number[] | null,
 *   seats: Record<string, {name: string, face: string}>,
 *   display: {high_contrast: boolean, motion: boolean, map_rotation: number},
 * }} View
 */

const [WIDTH, HEIGHT] = [135, 100];

/**
 * @param {View} view
 * @returns {SVGElement[]}
 */
export function body(view) {
  const { body, chosen } = view.scene;
  const palette = start.palettes[Number(view.display.high_contrast)];
  switch (body.type) {
    case "Dials":
      return body.dials.map((/** @type {import("./dial.js").Dial} */ each) => dial(each, true));
    case "Map":
      return [map(body, view, palette)];
    case "Result":
      return [stage(...result(body, palette))];
    case "Cards":
      return [stage(...cards(body, view, palette))];
    case "Chart":
      return [stage(...chart(body, palette))];
    case "Carousel":
      return [
        stage(
          svg(
            "g",
            { onclick: () => choose(view, view.focus) },
            picture(body.picture, WIDTH / 2, HEIGHT / 2, 84),
          ),
        ),
      ];
  }
  const pictures = [...body.pictures, chosen].filter(Boolean);
  return [
    stage(...slots(pictures.length).map(([x, y, side], nth) => picture(pictures[nth], x, y, side))),
  ];
}

/** @param {import("./dom.js").Child[]} shapes */
function stage(...shapes) {
  return svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" }, ...shapes);
}

/** Squares in centred rows, as big as they can be: the middle and the side of each. @param {number} count */
function slots(count, width = WIDTH - 4, height = HEIGHT - 4) {
  const sideWith = (/** @type {number} */ columns) =>
    Math.min(width / columns, height / Math.ceil(count / columns));
  const numbers = Array.from({ length: count }, (_, nth) => nth);
  const columns = numbers.reduce(
    (best, nth) => (sideWith(nth + 1) > sideWith(best) ? nth + 1 : best),
    1,
  );
  const [side, rows] = [sideWith(columns), Math.ceil(count / columns)];
  return numbers.map((nth) => {
    const row = Math.floor(nth / columns);
    const inRow = Math.min(columns, count - row * columns);
    return [
      WIDTH / 2 + ((nth % columns) - (inRow - 1) / 2) * side,
      HEIGHT / 2 + (row - (rows - 1) / 2) * side,
      side * 0.94,
    ];
  });
}

/**
 * @param {{faces: Face[], hands: string[], previous: Face[], serial: number}} spin
 * @param {Record<string, string>} palette
 */
function result({ faces, hands, previous, serial }, palette) {
  // It changes with each spin, so that the same result twice is plainly a new one.
  const fill = palette[["glow", "sky", "blush", "mint"][serial % 4]];
  const shapes = [
    svg("rect", { width: WIDTH, height: HEIGHT, rx: 8, fill }),
    ...previous.map((face, nth) => faceCard(face, 9, 9 + nth * 15, 13)),
  ];
  if (hands.every(Boolean)) {
    const rows = faces.flatMap((face, nth) => [
      picture(hands[nth], 40, 26 + 48 * nth, 42),
      picture("play", 69, 26 + 48 * nth, 13),
      faceCard(face, 99, 26 + 48 * nth, 44),
    ]);
    return [...shapes, ...rows];
  }
  const wide = faces.length === 1 && !faces[0].picture;
  return [
    ...shapes,
    ...slots(faces.length, 100, 92).map(([x, y, side], nth) =>
      faceCard(faces[nth], x, y, side, wide ? 100 : side),
    ),
  ];
}

/**
 * @param {{faces: Face[], marks: string[], focus: number, ids: string[]}} shown
 * @param {View} view
 * @param {Record<string, string>} palette
 */
function cards({ faces, marks, focus, ids }, view, palette) {
  const tap = (/** @type {number} */ nth) => () =>
    choose(view, view.targets.find(({ id }) => id === ids[nth])?.index);
  return slots(faces.length).flatMap(([x, y, side], nth) => [
    nth === focus &&
      svg("rect", {
        x: x - side / 2,
        y: y - side / 2,
        width: side,
        height: side,
        rx: side / 6,
        fill: palette.gold,
      }),
    faceCard(faces[nth], x, y, side * 0.84),
    picture(marks[nth], x + side * 0.3, y + side * 0.3, side * 0.4),
    svg("rect", {
      class: "spot",
      x: x - side / 2,
      y: y - side / 2,
      width: side,
      height: side,
      onclick: tap(nth),
    }),
  ]);
}

/**
 * @param {{bars: {faces: Face[], count: number, expected: number}[], focus: number | null}} shown
 * @param {Record<string, string>} palette
 */
function chart({ bars, focus }, palette) {
  const page = Math.min(bars.length, 16);
  const [first, pitch] = [Math.floor((focus ?? 0) / page) * page, WIDTH / page];
  const side = Math.min(pitch * 0.9, 18);
  const floor = HEIGHT - side * Math.max(...bars.map((bar) => bar.faces.length)) - 2;
  const scale = (floor - 10) / Math.max(1, ...bars.map((bar) => Math.max(bar.count, bar.expected)));
  return bars.slice(first, first + page).flatMap(({ faces, count, expected }, nth) => {
    const x = pitch * (nth + 0.5);
    const fill = first + nth === focus ? palette.gold : palette.sky;
    return [
      svg("rect", {
        x: x - pitch * 0.3,
        y: floor - count * scale,
        width: pitch * 0.6,
        height: count * scale,
        fill,
        stroke: palette.ink,
        "stroke-width": 0.5,
      }),
      svg("rect", {
        x: x - pitch * 0.45,
        y: floor - expected * scale,
        width: pitch * 0.9,
        height: 0.8,
        fill: palette.accent,
      }),
      text(
        String(count),
        x,
        floor - Math.max(count, expected) * scale - 4,
        Math.min(6, pitch / 2),
        palette.ink,
      ),
      ...faces.map((face, row) => faceCard(face, x, floor + 1 + side * (row + 0.5), side)),
    ];
  });
}
