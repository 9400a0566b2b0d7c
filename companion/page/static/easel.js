// Shows a photo with its marks. It takes taps, drags a mark or the photo, and zooms.

import { fill, svg } from "./dom.js";
import { distance } from "./marks.js";
import { picture } from "./pictures.js";
import { start, words } from "./start.js";

/** @typedef {import("./marks.js").Point} Point */
/** @typedef {import("./marks.js").Step} Step */

/** The width of the photo in the SVG. */
const WIDTH = 100;
const MOST_ZOOM = 6;
// These are in pixels of the screen, whatever the zoom.
const MARK_SIDE = 22;
const TAP_REACH = 12;
const GRAB_REACH = 20;
const SHORTEST_DRAG = 8;
/** The box takes marks that are nearer than about this, in widths of the photo, for one. */
const SAME_SPOT = 0.014;
const DOUBLE_TAP_MS = 400;
const { ink, card, gold, accent } = start.palettes.day;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Easel {
  zoom = 1;
  centre = [0.5, 0];
  /** Where the keyboard points. */
  cross = [0.5, 0.37];
  paper = svg("rect", { width: WIDTH, fill: card });
  photo = svg("image", { width: WIDTH });
  drawn = svg("g");
  /**
   * Where on the screen each finger is.
   * @type {Map<number, Point>}
   */
  fingers = new Map();
  /** @type {{from: Point, held: import("./marks.js").Marks["chosen"], moved: boolean} | undefined} */
  press = undefined;
  lastTap = { at: [0, 0], time: -DOUBLE_TAP_MS };

  /** @param {import("./marks.js").Marks} marks */
  constructor(marks) {
    this.marks = marks;
    const about = { tabindex: 0, role: "application", "aria-label": words("layout.picture") };
    this.element = svg("svg", { class: "marks", ...about }, this.paper, this.photo, this.drawn);
    this.element.onpointerdown = (event) => this.down(event);
    this.element.onpointermove = (event) => this.moved(event);
    this.element.onpointerup = (event) => this.up(event);
    this.element.onlostpointercapture = (event) => this.fingers.delete(event.pointerId);
    this.element.onkeydown = (event) => this.key(event);
    new ResizeObserver(() => this.draw()).observe(this.element);
  }

  /** The size of a pixel of the screen, in widths of the photo. */
  get pixel() {
    return 1 / (WIDTH * (this.element.getScreenCTM()?.a || 1));
  }

  /**
   * Returns the point of the photo that is nearest to one of the screen.
   * @param {Point} onScreen
   */
  place(onScreen) {
    const toPhoto = this.element.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(...onScreen).matrixTransform(toPhoto);
    return this.within([x / WIDTH, y / WIDTH]);
  }

  /**
   * @param {Point} point
   * @param {number} margin As a share of the photo's width and height.
   */
  within(point, margin = 0) {
    const sides = [1, this.marks.sheet.height];
    return point.map((length, axis) =>
      Math.max(sides[axis] * margin, Math.min(sides[axis] * (1 - margin), length)),
    );
  }

  /**
   * @param {number} factor
   * @param {Point} [towards] The point to bring to the middle.
   */
  zoomBy(factor, towards = this.centre) {
    this.zoom = Math.max(1, Math.min(MOST_ZOOM, this.zoom * factor));
    this.centre = towards;
    this.draw();
  }

  /** @param {PointerEvent} event */
  down(event) {
    const from = [event.clientX, event.clientY];
    this.element.setPointerCapture(event.pointerId);
    this.fingers.set(event.pointerId, from);
    const held = this.marks.nearest(this.place(from), GRAB_REACH * this.pixel);
    this.press = this.fingers.size === 1 ? { from, held, moved: false } : undefined;
  }

  /** @param {PointerEvent} event */
  moved(event) {
    const [was, now] = [this.fingers.get(event.pointerId), [event.clientX, event.clientY]];
    const { press } = this;
    if (!was || (press && !press.moved && distance(press.from, now) < SHORTEST_DRAG)) return;
    const other = [...this.fingers.values()].find((finger) => finger !== was);
    this.fingers.set(event.pointerId, now);
    if (press?.held) {
      this.marks.move(press.held, this.place(now), !press.moved);
    } else if (this.zoom === 1 && !other) {
      scrollBy(0, was[1] - now[1]); // The whole photo shows, so a swipe is meant for the page.
    } else {
      const step = this.pixel / this.fingers.size;
      const centre = this.centre.map((length, axis) => length + (was[axis] - now[axis]) * step);
      this.zoomBy(other ? distance(now, other) / (distance(was, other) || 1) : 1, centre);
    }
    if (press) press.moved = true;
  }

  /** @param {PointerEvent} event */
  up(event) {
    const { press, lastTap } = this;
    this.press = undefined;
    if (!press || press.moved) return;
    this.lastTap = { at: press.from, time: event.timeStamp };
    const isSoon = event.timeStamp - lastTap.time < DOUBLE_TAP_MS;
    if (!(isSoon && distance(press.from, lastTap.at) < TAP_REACH)) this.tap(this.place(press.from));
  }

  /** @param {Point} at */
  tap(at) {
    this.marks.tap(at, Math.max(SAME_SPOT, TAP_REACH * this.pixel));
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (!(event.key in ARROWS || event.key === "Enter")) return;
    event.preventDefault();
    if (event.key === "Enter") return this.tap(this.cross);
    const step = (event.shiftKey ? 0.05 : 0.01) / this.zoom;
    this.cross = this.within(this.cross.map((at, axis) => at + ARROWS[event.key][axis] * step));
    this.zoomBy(1, this.cross);
  }

  draw() {
    const { marks } = this;
    const { height, photo } = marks.sheet;
    this.centre = this.within(this.centre, 0.5 / this.zoom);
    const size = [1 / this.zoom, height / this.zoom];
    const corner = this.centre.map((length, axis) => length - size[axis] / 2);
    this.element.setAttribute("viewBox", scaled([...corner, ...size]).join(" "));
    for (const each of [this.paper, this.photo]) each.setAttribute("height", `${height * WIDTH}`);
    if (!photo) this.photo.removeAttribute("href");
    else if (!this.photo.href.baseVal.endsWith(photo)) this.photo.href.baseVal = `/media/${photo}`;
    const side = MARK_SIDE * this.pixel * WIDTH;
    const [x, y] = scaled(this.cross);
    fill(
      this.drawn,
      ...marks.steps.flatMap((step) => lines(step, marks.of(step), side)),
      ...marks.steps.flatMap((step) => discs(step, marks.of(step), side)),
      marks.chosen && ring(marks.chosen.at, side),
      svg("path", {
        class: "cross",
        d: `M${x - side} ${y}h${2 * side}M${x} ${y - side}v${2 * side}`,
        "stroke-width": side / 8,
      }),
    );
  }
}

/** @param {number[]} lengths */
function scaled(lengths) {
  return lengths.map((length) => length * WIDTH);
}

/**
 * Draws the lines that join a step's points: all in a row, or in pairs, or not at all.
 * @param {Step} step
 * @param {Point[]} points
 * @param {number} side
 */
function lines({ joined }, points, side) {
  if (!joined) return [];
  const isPaired = joined === "pairs";
  const pen = (/** @type {number} */ nth) => (nth % 2 === 0 && (isPaired || !nth) ? "M" : "L");
  const d = points.map((point, nth) => pen(nth) + scaled(point)).join("");
  return [
    svg("path", { d, fill: "none", stroke: ink, "stroke-width": side / 4 }),
    svg("path", { d, fill: "none", stroke: isPaired ? gold : card, "stroke-width": side / 8 }),
  ];
}

/**
 * Draws a step's points, each with the step's picture, or with its number if they make a track.
 * One that was picked from another step sits on that mark's shoulder, so both can be seen.
 * @param {Step} step
 * @param {Point[]} points
 * @param {number} full
 */
function discs(step, points, full) {
  const isATrack = step.joined === "all" && step.most > 2;
  const side = step.among ? full * 0.8 : full;
  const shift = step.among ? full * 0.6 : 0;
  const paint = { r: side * 0.55, fill: card, stroke: ink, "stroke-width": side / 18 };
  return points.flatMap((point, nth) => {
    const [left, top] = scaled(point);
    const [x, y] = [step.joined ? left - shift : left + shift, top - shift];
    return [
      svg("circle", { class: "mark", cx: x, cy: y, ...paint }),
      picture(isATrack ? `number:${nth}` : step.picture, x, y, side),
    ];
  });
}

/**
 * @param {Point} at
 * @param {number} side
 */
function ring(at, side) {
  const [cx, cy] = scaled(at);
  const circle = { cx, cy, r: side * 0.8, fill: "none" };
  return svg(
    "g",
    { class: "chosen" },
    svg("circle", { ...circle, stroke: card, "stroke-width": side / 3 }),
    svg("circle", { ...circle, stroke: accent, "stroke-width": side / 5 }),
  );
}
