// Draws a wheel from the figures that the box sends.

import { svg } from "./dom.js";
import { fitted } from "./lettering.js";
import { figure } from "./pictures.js";

/**
 * @typedef {import("./pictures.js").Figure} Figure
 * @typedef {{arrow: Figure[], rider: Figure | null}} Hand
 * @typedef {{ground: Figure[], labels: Figure[], hands: Hand[], hub: Figure[], angles: number[]}} Dial
 */

const RADIUS = 100;

/**
 * @param {Dial} wheel
 * @param {boolean} withHands Hands that have no angles turn, since the result is not yet known.
 */
export function dial(wheel, withHands = false) {
  const hands = withHands ? wheel.hands.map((each, nth) => hand(each, wheel.angles[nth])) : [];
  return svg(
    "svg",
    { viewBox: `${-RADIUS} ${-RADIUS} ${2 * RADIUS} ${2 * RADIUS}`, "aria-hidden": "true" },
    ...wheel.ground.map(drawn),
    ...wheel.labels.map((label) => (label.type === "SliceName" ? sliceName(label) : drawn(label))),
    ...hands,
    ...wheel.hub.map(drawn),
  );
}

/** @param {Figure} part */
function drawn(part) {
  return figure(part, RADIUS);
}

/** @param {Figure} label */
function sliceName({ name, at: [x, y], width, height, largest, colour, angle }) {
  const room = { width: width * RADIUS, height: height * RADIUS, largest: largest * RADIUS };
  const transform = `translate(${x * RADIUS} ${y * RADIUS}) rotate(${angle * 360})`;
  return svg("g", { transform }, ...fitted(name, room, colour));
}

/**
 * @param {Hand} parts
 * @param {number | undefined} angle
 */
function hand({ arrow, rider }, angle) {
  const place =
    angle === undefined ? { class: "turning" } : { transform: `rotate(${angle * 360})` };
  return svg("g", place, ...arrow.map(drawn), rider && drawn(rider));
}
