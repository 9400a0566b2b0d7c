// A game's map, whose pieces hop from where they were.

import { fill, hasChanged, reconcile, redraw, svg } from "./dom.js";
import { addressOf, held, picture } from "./pictures.js";
import { followMap } from "./pointing.js";
import { start } from "./start.js";

/**
 * @typedef {import("./start.js").Palette} Palette
 * @typedef {{picture: string, x: number, y: number}} Piece
 * @typedef {(at: number[]) => number[]} Placing Takes a point of the map to its place in the SVG.
 */

const SCALE = 100;
const WHOLE = { width: start.map.width * SCALE, height: SCALE };
const HOP_MS = 300;
const HOP_HEIGHT = 7;
/**
 * The pieces of the map that was drawn last.
 * @type {Piece[]}
 */
let before = [];
// There is one map, which keeps whatever has not changed: a slow tablet feels each picture.
const [ground, shapes, legend, pieces, signs] = Array.from({ length: 5 }, () => svg("g"));
const whole = svg(
  "svg",
  {
    class: "map",
    viewBox: `0 0 ${WHOLE.width} ${WHOLE.height}`,
    "aria-hidden": "true",
    "stroke-linejoin": "round",
    "stroke-linecap": "round",
  },
  ground,
  shapes,
  legend,
  pieces,
  signs,
  svg("path", { class: "drag", "stroke-width": 1.5 }),
);

/**
 * @param {any} body
 * @param {import("./scene.js").View} view
 * @param {Palette} palette
 */
export function map(body, view, palette) {
  const turned = placing(body.pivot, view.display.map_rotation);
  const draw = (/** @type {any} */ shape) => drawn(shape, turned, palette);
  const look = [body.pivot, view.display, view.portraits];
  if (hasChanged(whole, look)) for (const layer of [shapes, legend, pieces, signs]) fill(layer);
  redraw(ground, [look, body.colour, body.photo, body.scenery, body.ground], () => [
    svg("rect", { ...WHOLE, rx: 4, fill: colour(body.colour, palette) }),
    body.photo && body.scenery.length === 0 && photo(body.photo),
    ...[...body.scenery, ...body.ground].map(draw),
  ]);
  reconcile(shapes, body.shapes, draw);
  reconcile(legend, body.legend, (shape) => drawn(shape, placing(null, 0), palette));
  reconcile(pieces, body.pieces, (piece) => svg("g", {}, draw(piece)));
  reconcile(signs, body.signs, draw);
  const now = body.pieces.map((/** @type {any} */ piece) => located(piece, turned));
  if (view.display.motion && !matchMedia("(prefers-reduced-motion)").matches) hop(now);
  before = now;
  const spots = body.spots.map((/** @type {any} */ spot) => located(spot, turned));
  followMap(whole, view, spots, body.reach * SCALE);
  return whole;
}

/**
 * @param {number[] | null} pivot A map that has none is never turned.
 * @param {number} degrees
 * @returns {Placing}
 */
function placing(pivot, degrees) {
  return ([x, y]) => {
    for (let turned = 0; pivot && turned < degrees; turned += 90) {
      [x, y] = [pivot[0] - (y - pivot[1]), pivot[1] + (x - pivot[0])];
    }
    return [x * SCALE, y * SCALE];
  };
}

/**
 * Adds to a sprite or a spot its `x` and `y` in the SVG. Its nudge does not turn with the map.
 * @param {any} thing
 * @param {Placing} place
 */
function located(thing, place) {
  const [x, y] = place(thing.at);
  return { ...thing, x: x + thing.nudge[0] * SCALE, y: y + thing.nudge[1] * SCALE };
}

/**
 * @param {string} name A colour of the palette, or `#rrggbb`, or "" for none.
 * @param {Palette} palette
 */
function colour(name, palette) {
  return palette[name] ?? (name || "none");
}

/**
 * @param {any} shape
 * @param {Placing} place
 * @param {Palette} palette
 */
function drawn(shape, place, palette) {
  if (shape.type === "Sprite") {
    const { x, y } = located(shape, place);
    return picture(shape.picture, x, y, shape.size * SCALE);
  }
  const width = shape.width * SCALE;
  const dashes = start.map.dashes.map((length) => length * width).join(" ");
  const line = { "stroke-width": width, "stroke-dasharray": shape.dashed && dashes };
  if (shape.type === "Stroke") {
    const points = shape.points.map(place).join(" ");
    return svg("polyline", {
      points,
      fill: "none",
      stroke: colour(shape.colour, palette),
      ...line,
    });
  }
  const [cx, cy] = place(shape.at);
  const paint = { fill: colour(shape.fill, palette), stroke: colour(shape.edge, palette) };
  return svg("circle", { cx, cy, r: shape.radius * SCALE, ...paint, ...line });
}

/**
 * Draws the photo of a family's own board, cut off at the edges of the map.
 * @param {{picture: string, frame: number[]}} shown
 */
function photo({ picture, frame }) {
  const [x, y, width, height] = frame.map((length) => length * SCALE);
  return svg("svg", WHOLE, svg("image", { href: held(addressOf(picture)), x, y, width, height }));
}

/**
 * Lets each piece that has moved hop from a place that a piece like it has left.
 * @param {Piece[]} now
 */
function hop(now) {
  const left = before.filter((piece) => !isAmong(now, piece));
  now.forEach((piece, nth) => {
    const origin = left.findIndex((old) => old.picture === piece.picture);
    if (origin < 0 || isAmong(before, piece)) return;
    const [old] = left.splice(origin, 1);
    const x = old.x - piece.x;
    const y = old.y - piece.y;
    const way = [`${x}px, ${y}px`, `${x / 2}px, ${y / 2 - HOP_HEIGHT}px`, "0, 0"];
    pieces.children[nth].animate({ transform: way.map((at) => `translate(${at})`) }, HOP_MS);
  });
}

/**
 * @param {Piece[]} pieces
 * @param {Piece} one
 */
function isAmong(pieces, one) {
  return pieces.some(({ picture, x, y }) => picture === one.picture && x === one.x && y === one.y);
}
