// Points on a photo: tapped step by step, and dragged to put them right.

import { fill, svg } from "./dom.js";
import { picture } from "./pictures.js";
import { start, words } from "./start.js";

/**
 * @typedef {{id: string, picture: string, least: number, most: number, among: string, joined: string}} Step
 * @typedef {{x: number, y: number}} Point
 */

/** The width of the photo, which all other lengths here are measured against. */
const WIDTH = 100;
const MARK_SIDE = 5.5;
const SHORTEST_DRAG = 2.5;
/** How far from a point a press still takes hold of it. */
const GRAB_REACH = 5;
/** How far from another step's point a tap still picks it. */
const PICK_REACH = 8;
const { ink, card, gold } = start.palettes.day;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Marks {
  height = 75;
  /** The number of the step that is being marked. */
  current = 0;
  /** Where the keyboard points. */
  cross = { x: 50, y: 37 };
  photo = svg("image", { width: WIDTH });
  drawn = svg("g");

  /**
   * @param {Step[]} steps
   * @param {() => void} changed
   */
  constructor(steps, changed) {
    this.steps = steps;
    this.changed = changed;
    /**
     * Each step's points. A step that picks among another's shares them, so they move together.
     * @type {Point[][]}
     */
    this.points = steps.map(() => []);
    const about = {
      class: "marks",
      tabindex: 0,
      role: "application",
      "aria-label": words("layout.picture"),
    };
    this.element = svg("svg", about, this.photo, this.drawn);
    this.element.onpointerdown = (event) => this.press(event);
    this.element.onkeydown = (event) => this.key(event);
    this.draw();
  }

  /** @returns {Step | undefined} */
  get step() {
    return this.steps[this.current];
  }

  get count() {
    return this.points[this.current]?.length ?? 0;
  }

  /**
   * Starts again on another photo.
   * @param {string} address
   */
  async use(address) {
    const image = new Image();
    image.src = address;
    await image.decode();
    this.height = (WIDTH * image.height) / image.width;
    this.photo.setAttribute("href", address);
    this.points = this.steps.map(() => []);
    this.current = 0;
    this.update();
  }

  /** Returns the points of each step, and the photo's height, as shares of the photo's width. */
  result() {
    const steps = this.steps.map(({ id }, nth) => [
      id,
      this.points[nth].map(({ x, y }) => [x / WIDTH, y / WIDTH]),
    ]);
    return { marks: Object.fromEntries(steps), height: this.height / WIDTH };
  }

  next() {
    this.current += 1;
    this.update();
  }

  undo() {
    if (!this.count && this.current) this.current -= 1;
    this.points[this.current].pop();
    this.update();
  }

  /**
   * @param {Point[]} points
   * @param {Point} at
   * @param {number} reach
   */
  nearest(points, at, reach) {
    const distance = (/** @type {Point} */ point) => Math.hypot(point.x - at.x, point.y - at.y);
    return points
      .filter((point) => distance(point) < reach)
      .sort((a, b) => distance(a) - distance(b))[0];
  }

  /**
   * Marks a point. Where a step picks single points, a second tap takes the mark away again.
   * @param {Point} at
   */
  add(at) {
    const { step } = this;
    if (!step) return;
    const own = this.points[this.current];
    const among = this.points[this.steps.findIndex(({ id }) => id === step.among)];
    const point = among ? this.nearest(among, at, PICK_REACH) : { ...at };
    if (point && own.includes(point) && !step.joined) own.splice(own.indexOf(point), 1);
    else if (point) own.push(point);
    if (own.length === step.most) this.current += 1;
    this.update();
  }

  /**
   * Returns where on the photo the pointer is, or the nearest point of its edge.
   * @param {PointerEvent} event
   */
  place(event) {
    const { left, top, width } = this.element.getBoundingClientRect();
    const within = (/** @type {number} */ pixels, /** @type {number} */ most) =>
      Math.max(0, Math.min(most, (pixels * WIDTH) / width));
    return { x: within(event.clientX - left, WIDTH), y: within(event.clientY - top, this.height) };
  }

  /**
   * Follows a press. One that stays is a tap; one that moves drags the point that it began on.
   * @param {PointerEvent} down
   */
  press(down) {
    const first = this.place(down);
    const held = this.nearest(this.points.flat(), first, GRAB_REACH);
    let moved = false;
    this.element.setPointerCapture(down.pointerId);
    this.element.onpointermove = (event) => {
      const at = this.place(event);
      moved ||= Math.hypot(at.x - first.x, at.y - first.y) > SHORTEST_DRAG;
      if (moved && held) Object.assign(held, at);
      this.draw();
    };
    this.element.onpointerup = () => {
      if (!moved) this.add(first);
    };
    this.element.onlostpointercapture = () => {
      this.element.onpointermove = this.element.onpointerup = null;
    };
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (!(event.key in ARROWS || event.key === "Enter")) return;
    event.preventDefault();
    if (event.key === "Enter") return this.add(this.cross);
    const [x, y] = ARROWS[event.key].map((way) => way * (event.shiftKey ? 5 : 1));
    this.cross = {
      x: Math.max(0, Math.min(WIDTH, this.cross.x + x)),
      y: Math.max(0, Math.min(this.height, this.cross.y + y)),
    };
    this.draw();
  }

  update() {
    this.draw();
    this.changed();
  }

  draw() {
    this.element.setAttribute("viewBox", `0 0 ${WIDTH} ${this.height}`);
    const { x, y } = this.cross;
    fill(
      this.drawn,
      ...this.steps.flatMap((step, nth) => lines(step, this.points[nth])),
      ...this.steps.flatMap((step, nth) => marks(step, this.points[nth])),
      svg("path", { class: "cross", d: `M${x - 3} ${y}h6M${x} ${y - 3}v6` }),
    );
  }
}

/**
 * Draws the lines that join a step's points: all in a row, or in pairs, or not at all.
 * @param {Step} step
 * @param {Point[]} points
 */
function lines({ joined }, points) {
  if (!joined) return [];
  if (joined !== "pairs") return outlinedLine(points, card);
  const drawn = [];
  for (let second = 1; second < points.length; second += 2) {
    drawn.push(...outlinedLine([points[second - 1], points[second]], gold));
  }
  return drawn;
}

/**
 * @param {Point[]} points
 * @param {string} colour
 */
function outlinedLine(points, colour) {
  const path = { points: points.map(({ x, y }) => `${x},${y}`).join(" "), fill: "none" };
  return [
    svg("polyline", { ...path, stroke: ink, "stroke-width": 1.4 }),
    svg("polyline", { ...path, stroke: colour, "stroke-width": 0.7 }),
  ];
}

/**
 * Draws a step's points, each with the step's picture, or with its number if they make a track.
 * @param {Step} step
 * @param {Point[]} points
 */
function marks(step, points) {
  const isATrack = step.joined === "all" && step.most > 2;
  const disc = { class: "mark", r: MARK_SIDE * 0.55, fill: card, stroke: ink, "stroke-width": 0.3 };
  return points.flatMap(({ x, y }, nth) => [
    svg("circle", { cx: x, cy: y, ...disc }),
    picture(isATrack ? `number:${nth}` : step.picture, x, y, MARK_SIDE),
  ]);
}
