// Taps, drags and a resting gaze. Each answers the question that it was made for, however late.

import { send } from "./live.js";
import { start } from "./start.js";

/** @typedef {import("./scene.js").View} View */
/** @typedef {{x: number, y: number, place: number, thing: string}} Spot */

const SHORTEST_DRAG = 3;

/**
 * @param {View} view
 * @param {object} aim
 */
function point(view, aim) {
  send({ point: [view.question, aim] });
}

/**
 * @param {View} view
 * @param {number | null | undefined} target
 */
export function choose(view, target) {
  if (typeof target === "number") point(view, { type: "Tap", target });
}

/**
 * Finds the nearest spot within reach. A piece counts as a little nearer than it is.
 * @param {Spot[]} spots
 * @param {DOMPoint} at
 * @param {number} reach
 * @returns {Spot | undefined}
 */
function nearest(spots, at, reach) {
  const distance = (/** @type {Spot} */ spot) =>
    Math.hypot(spot.x - at.x, spot.y - at.y) * (spot.thing ? start.map.piece_pull : 1);
  return spots
    .filter((spot) => distance(spot) <= reach)
    .sort((a, b) => distance(a) - distance(b))[0];
}

/**
 * Tells the box of taps on a map, and of pieces that are dragged across it.
 * @param {SVGSVGElement} map
 * @param {View} view
 * @param {Spot[]} spots
 * @param {number} reach
 */
export function followMap(map, view, spots, reach) {
  const place = (/** @type {PointerEvent} */ event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(map.getScreenCTM()?.inverse());
  const bareSpots = spots.filter((spot) => !spot.thing);

  map.onpointerdown = (down) => {
    const pressedAt = place(down);
    const from = nearest(spots, pressedAt, reach);
    if (!from || view.by_dwell) return;
    const { thing, place: origin } = from;
    const line = /** @type {SVGElement} */ (map.querySelector(".drag"));
    map.setPointerCapture(down.pointerId);
    map.onpointermove = (event) => {
      const { x, y } = place(event);
      if (thing) line.setAttribute("d", `M${from.x} ${from.y}L${x} ${y}`);
    };
    map.onpointerup = (up) => {
      const end = place(up);
      const to = nearest(bareSpots, end, reach);
      const wentFar = Math.hypot(end.x - pressedAt.x, end.y - pressedAt.y) > SHORTEST_DRAG;
      if (thing && wentFar && to && to.place !== origin) {
        point(view, { type: "Drag", piece: { thing, place: origin }, to: to.place });
      } else {
        point(view, { type: "TapOnMap", place: origin, thing });
      }
    };
    map.onlostpointercapture = () => {
      map.onpointermove = map.onpointerup = null;
      line.removeAttribute("d");
    };
  };
}

/**
 * Tells the box which target a gaze rests on.
 * A target that comes up under a resting gaze counts only once the gaze has left it.
 */
export class Gaze {
  /** @type {View | undefined} */
  view;
  /** @type {number[] | undefined} */
  at;
  /** @type {number | null} */
  over = null;

  /** @param {HTMLElement} screen */
  constructor(screen) {
    screen.onpointermove = (event) => {
      if (event.pointerType === "touch") return;
      this.at = [event.clientX, event.clientY];
      this.restOn(this.under());
    };
    screen.onpointerleave = () => {
      this.at = undefined;
      this.restOn(null);
    };
  }

  /** Returns the index of the target that the gaze is on, or null. */
  under() {
    const button =
      this.at && document.elementFromPoint(this.at[0], this.at[1])?.closest("[data-index]");
    return button ? Number(button.getAttribute("data-index")) : null;
  }

  /** @param {number | null} target */
  restOn(target) {
    if (this.view?.by_dwell && target !== this.over) point(this.view, { type: "Rest", target });
    this.over = target;
  }

  /** @param {View} view */
  shown(view) {
    if (view.question !== this.view?.question) this.over = this.under();
    this.view = view;
  }
}
