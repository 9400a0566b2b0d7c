// Taps, drags and a resting gaze. Each answers the question that it was made for, however late.

import { send } from "./live.js";

/** @typedef {import("./scene.js").View} View */
/** @typedef {{x: number, y: number, place: number, thing: string}} Spot */

const PIECE_PULL = 0.8;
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
 * @param {SVGSVGElement} map
 * @param {View} view
 * @param {Spot[]} spots
 * @param {number} reach
 */
export function followMap(map, view, spots, reach) {
  const place = (/** @type {PointerEvent} */ event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(map.getScreenCTM()?.inverse());

  /**
   * A piece counts as a little nearer than it is.
   * @param {DOMPoint} at
   * @param {Spot[]} among
   * @returns {Spot | undefined}
   */
  function nearest(at, among) {
    const distance = (/** @type {Spot} */ spot) =>
      Math.hypot(spot.x - at.x, spot.y - at.y) * (spot.thing ? PIECE_PULL : 1);
    return among
      .filter((spot) => distance(spot) <= reach)
      .sort((a, b) => distance(a) - distance(b))[0];
  }

  map.onpointerdown = (down) => {
    const start = place(down);
    const from = nearest(start, spots);
    if (!from || view.by_dwell) return;
    const line = /** @type {SVGElement} */ (map.querySelector(".drag"));
    map.setPointerCapture(down.pointerId);
    map.onpointermove = (event) =>
      from.thing &&
      line.setAttribute("d", `M${from.x} ${from.y}L${place(event).x} ${place(event).y}`);
    map.onpointerup = (up) => {
      const end = place(up);
      const to = nearest(
        end,
        spots.filter((spot) => !spot.thing),
      );
      const { thing, place: origin } = from;
      const dragged =
        thing &&
        to &&
        to.place !== origin &&
        Math.hypot(end.x - start.x, end.y - start.y) > SHORTEST_DRAG;
      point(
        view,
        dragged
          ? { type: "Drag", piece: { thing, place: origin }, to: to.place }
          : { type: "TapOnMap", place: origin, thing },
      );
    };
    map.onlostpointercapture = () => {
      map.onpointermove = map.onpointerup = null;
      line.removeAttribute("d");
    };
  };
}

/** A target that comes up under a resting gaze counts only once the gaze has left it. */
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
