// A picture by the name that the box gives it, as SVG.

import { svg } from "./dom.js";
import { start } from "./start.js";

export const INK = "#3b2a20";
const PIPS = ["4", "08", "048", "0268", "02468", "023568"];

/** Who has each colour today. @type {Record<string, {name: string, face: string}>} */
export const seats = {};

/**
 * In a square of this side, about this centre.
 * @param {string} name
 * @param {number} x
 * @param {number} y
 * @param {number} side
 * @returns {SVGGElement}
 */
export function picture(name, x, y, side) {
  const transform = `translate(${x - side / 2} ${y - side / 2}) scale(${side / 100})`;
  return svg("g", { transform }, ...drawn(name));
}

/** For beside words, which say what it means. @param {string} name */
export function icon(name, kind = "icon") {
  return svg("svg", { class: kind, viewBox: "0 0 100 100", "aria-hidden": "true" }, ...drawn(name));
}

/**
 * @param {string} name
 * @returns {SVGElement[]}
 */
function drawn(name) {
  const [kind, detail] = name.split(":");
  const outlined = { fill: "#fff", stroke: INK, "stroke-width": 4 };
  switch (kind) {
    case "":
      return [];
    case "media":
      return [
        svg("image", {
          href: `/media/${detail}`,
          width: 100,
          height: 100,
          "clip-path": "inset(0 round 10%)",
        }),
      ];
    case "dots": {
      const r = [22, 14, 12][Number(detail) - 1] ?? 9.5;
      const pips = [...(PIPS[Number(detail) - 1] ?? "")].map(Number);
      if (!pips.length) return drawn(`number:${detail}`);
      const at = (/** @type {number} */ n) => 50 + (n - 1) * 23;
      return [
        svg("rect", { x: 4, y: 4, width: 92, height: 92, rx: 22, ...outlined }),
        ...pips.map((n) =>
          svg("circle", {
            cx: at(n % 3),
            cy: at(Math.floor(n / 3)),
            r,
            ...outlined,
            "stroke-width": 2,
            fill: "#d9381e",
          }),
        ),
      ];
    }
    case "number":
      return [
        svg("circle", {
          cx: 50,
          cy: 50,
          r: 46,
          fill: "#fff",
          stroke: "#1447b8",
          "stroke-width": 7,
        }),
        text(detail, 50, 50, Math.min(66, 115 / detail.length), INK),
      ];
    case "player":
      return [shape(detail, 50, 50, 45, start.paints[detail])];
    case "pair":
      return [28, 72].map((at) => shape(detail, at, at, 27, start.paints[detail]));
    case "dotted":
      return [...drawn(detail), picture("dots:1", 85, 85, 30)];
    case "seat":
      if (!seats[detail]?.face) return drawn(`pawn:${detail}`);
      return [picture(seats[detail].face, 46, 46, 92), picture(`player:${detail}`, 80, 80, 40)];
  }
  const art = svg("image", { href: `/art/${name}`, width: 100, height: 100 });
  return detail ? [art, shape(detail, 50, 74, 14, inkOn(start.paints[detail], 0.35))] : [art];
}

/**
 * @param {string} colour
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {string} fill
 */
function shape(colour, x, y, radius, fill) {
  const points = start.shapes[colour].map(([u, v]) => `${x + u * radius},${y + v * radius}`);
  return svg("polygon", {
    points: points.join(" "),
    fill,
    stroke: INK,
    "stroke-width": radius / 9,
    "stroke-linejoin": "round",
  });
}

/**
 * @param {string} words
 * @param {number} x
 * @param {number} y
 * @param {number} size
 * @param {string} fill
 */
export function text(words, x, y, size, fill) {
  return svg(
    "text",
    { x, y: y + size * 0.35, "font-size": size, fill, "text-anchor": "middle" },
    words,
  );
}

/** Black or white, whichever can be read on it. @param {string} colour */
export function inkOn(colour, darkest = 0.179) {
  const [red, green, blue] = [1, 3, 5].map(
    (at) => (Number.parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > darkest ? "#000" : "#fff";
}
