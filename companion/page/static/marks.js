// Points on a photo: tapped step by step, and dragged to put them right.

import { fill, svg } from "./dom.js";
import { INK, picture } from "./pictures.js";
import { words } from "./start.js";

/**
 * @typedef {{id: string, picture: string, least: number, most: number, among: string, joined: string}} Step
 * @typedef {{x: number, y: number}} Point
 */

const WIDTH = 100;
const SIZE = 5.5;
const GRAB = 2.5;
const PICK = 8;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Marks {
  height = 75;
  current = 0;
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
    /** A step that picks among another's points shares them, so they move together. @type {Point[][]} */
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

  /** @param {string} address */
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

  result() {
    const marks = this.steps.map(({ id }, nth) => [
      id,
      this.points[nth].map(({ x, y }) => [x / WIDTH, y / WIDTH]),
    ]);
    return { marks: Object.fromEntries(marks), height: this.height / WIDTH };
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

  /** @param {Point} at */
  add(at) {
    const { step } = this;
    if (!step) return;
    const own = this.points[this.current];
    const among = this.points[this.steps.findIndex(({ id }) => id === step.among)];
    const point = among ? this.nearest(among, at, PICK) : { ...at };
    if (point && own.includes(point) && !step.joined) own.splice(own.indexOf(point), 1);
    else if (point) own.push(point);
    if (own.length === step.most) this.current += 1;
    this.update();
  }

  /** @param {PointerEvent} event */
  place(event) {
    const { left, top, width } = this.element.getBoundingClientRect();
    const within = (/** @type {number} */ pixels, /** @type {number} */ most) =>
      Math.max(0, Math.min(most, (pixels * WIDTH) / width));
    return { x: within(event.clientX - left, WIDTH), y: within(event.clientY - top, this.height) };
  }

  /** A press that stays is a tap; one that moves drags the point that it began on. @param {PointerEvent} down */
  press(down) {
    const start = this.place(down);
    const held = this.nearest(this.points.flat(), start, GRAB * 2);
    let moved = false;
    this.element.setPointerCapture(down.pointerId);
    this.element.onpointermove = (event) => {
      const at = this.place(event);
      moved ||= Math.hypot(at.x - start.x, at.y - start.y) > GRAB;
      if (moved && held) Object.assign(held, at);
      this.draw();
    };
    this.element.onpointerup = () => moved || this.add(start);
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
    const lines = this.steps.flatMap(({ joined }, nth) => {
      const own = this.points[nth].map(({ x, y }) => `${x},${y}`);
      const runs =
        joined === "pairs"
          ? own.filter((_, n) => n % 2).map((end, n) => [own[2 * n], end])
          : joined
            ? [own]
            : [];
      const stroke = joined === "pairs" ? "#ffc933" : "#fff";
      return runs.flatMap((run) =>
        [
          [INK, 1.4],
          [stroke, 0.7],
        ].map(([colour, width]) =>
          svg("polyline", {
            points: run.join(" "),
            fill: "none",
            stroke: colour,
            "stroke-width": width,
          }),
        ),
      );
    });
    const marks = this.steps.flatMap((step, nth) =>
      this.points[nth].flatMap(({ x, y }, count) => [
        svg("circle", {
          class: "mark",
          cx: x,
          cy: y,
          r: SIZE * 0.55,
          fill: "#fff",
          stroke: INK,
          "stroke-width": 0.3,
        }),
        picture(
          step.joined === "all" && step.most > 2 ? `number:${count}` : step.picture,
          x,
          y,
          SIZE,
        ),
      ]),
    );
    const { x, y } = this.cross;
    fill(
      this.drawn,
      ...lines,
      ...marks,
      svg("path", { class: "cross", d: `M${x - 3} ${y}h6M${x} ${y - 3}v6` }),
    );
  }
}
