// A game's map, whose pieces hop from where they were.

import { svg } from "./dom.js";
import { picture } from "./pictures.js";
import { followMap } from "./pointing.js";

/** @typedef {{picture: string, x: number, y: number}} Piece */

const SCALE = 100;
const HOP_MS = 300;
/** @type {Piece[]} */
let before = [];

/**
 * @param {any} body
 * @param {import("./scene.js").View} view
 * @param {Record<string, string>} palette
 */
export function map(body, view, palette) {
  const colour = (/** @type {string} */ name) => palette[name] ?? (name || "none");

  /** @param {number[]} at */
  function placed([x, y], pivot = body.pivot) {
    for (let turned = 0; pivot && turned < view.display.map_rotation; turned += 90) {
      [x, y] = [pivot[0] - (y - pivot[1]), pivot[1] + (x - pivot[0])];
    }
    return [x * SCALE, y * SCALE];
  }

  /**
   * @param {any} shape
   * @param {number[] | null} pivot
   * @returns {Piece}
   */
  function spot(shape, pivot) {
    const [x, y] = placed(shape.at, pivot);
    return { picture: shape.picture, x: x + shape.nudge[0] * SCALE, y: y + shape.nudge[1] * SCALE };
  }

  /**
   * @param {any} shape
   * @param {number[] | null} pivot
   */
  function drawn(shape, pivot) {
    if (shape.type === "Sprite") {
      const { x, y } = spot(shape, pivot);
      return picture(shape.picture, x, y, shape.size * SCALE);
    }
    const width = shape.width * SCALE;
    const line = {
      "stroke-width": width,
      "stroke-dasharray": shape.dashed && `${width * 0.6} ${width * 1.7}`,
    };
    if (shape.type === "Stroke") {
      const points = shape.points.map((/** @type {number[]} */ at) => placed(at, pivot)).join(" ");
      return svg("polyline", { points, fill: "none", stroke: colour(shape.colour), ...line });
    }
    const [cx, cy] = placed(shape.at, pivot);
    return svg("circle", {
      cx,
      cy,
      r: shape.radius * SCALE,
      fill: colour(shape.fill),
      stroke: colour(shape.edge),
      ...line,
    });
  }

  /** @type {Piece[]} */
  const now = body.pieces.map((/** @type {any} */ piece) => spot(piece, body.pivot));
  const pieces = body.pieces.map((/** @type {any} */ piece) =>
    svg("g", {}, drawn(piece, body.pivot)),
  );
  if (view.display.motion && !matchMedia("(prefers-reduced-motion)").matches) hop(pieces, now);
  before = now;
  const [x, y, width, height] = (body.photo?.frame ?? []).map(
    (/** @type {number} */ each) => each * SCALE,
  );
  const href = body.photo && !body.scenery.length && `/media/${body.photo.picture.split(":")[1]}`;
  const whole = svg(
    "svg",
    {
      class: "map",
      viewBox: "0 0 135 100",
      "aria-hidden": "true",
      "stroke-linejoin": "round",
      "stroke-linecap": "round",
    },
    svg("rect", { width: 135, height: 100, rx: 4, fill: colour(body.colour) }),
    href && svg("svg", { width: 135, height: 100 }, svg("image", { href, x, y, width, height })),
    ...[...body.scenery, ...body.ground, ...body.shapes].map((shape) => drawn(shape, body.pivot)),
    ...body.legend.map((/** @type {any} */ shape) => drawn(shape, null)),
    ...pieces,
    svg("path", { class: "drag", stroke: palette.path, "stroke-width": 1.5 }),
  );
  const spots = body.spots.map((/** @type {any} */ each) => ({
    ...each,
    ...spot(each, body.pivot),
  }));
  followMap(whole, view, spots, body.reach * SCALE);
  return whole;
}

/**
 * @param {SVGElement[]} elements
 * @param {Piece[]} now
 */
function hop(elements, now) {
  const among = (/** @type {Piece[]} */ all, /** @type {Piece} */ one) =>
    all.some((each) => each.picture === one.picture && each.x === one.x && each.y === one.y);
  const left = before.filter((piece) => !among(now, piece));
  now.forEach((piece, nth) => {
    const origin = left.findIndex((old) => old.picture === piece.picture);
    if (origin < 0 || among(before, piece)) return;
    const [old] = left.splice(origin, 1);
    const [x, y] = [old.x - piece.x, old.y - piece.y];
    elements[nth].animate(
      { translate: [`${x}px ${y}px`, `${x / 2}px ${y / 2 - 7}px`, "0 0"] },
      HOP_MS,
    );
  });
}
