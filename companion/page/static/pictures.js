// Draws a picture as SVG. The box says which figures each one is made of.

import { el, svg } from "./dom.js";
import { start } from "./start.js";

/**
 * One of the structs of `core/drawing/figures.py`, which `type` names.
 * @typedef {{type: string} & Record<string, any>} Figure
 */

/** The width of a letter in the page's font, at most, as a share of its height. */
export const LETTER_WIDTH = 0.6;
/** The side of a picture, in the units of its SVG. */
const SIDE = 100;
const SQUARE = { x: -SIDE / 2, y: -SIDE / 2, width: SIDE, height: SIDE };
const ANY = "*";
const MEDIUM = "media:";
const forms = start.pictures.map(([pattern, figures]) => ({
  pattern: new RegExp(`^${pattern.replace(ANY, "(.*)")}$`),
  figures,
}));
/** @type {Map<string, Figure[]>} */
let portraits = new Map();

/** @type {Map<string, HTMLImageElement>} */
const loaded = new Map();

/**
 * Keeps a picture in memory, and returns its address. A browser that has had to be told to go on
 * caches nothing, and would fetch it again for each scene.
 * @param {string} address
 */
export function held(address) {
  if (!loaded.has(address)) {
    loaded.set(address, el("img", { src: address, onerror: () => loaded.delete(address) }));
  }
  return address;
}

/**
 * Replaces the pictures that show whoever plays each colour today.
 * @param {Record<string, Figure[]>} today
 */
export function usePortraits(today) {
  portraits = new Map(Object.entries(today));
}

/**
 * Draws a picture in a square of this side, about this centre.
 * @param {string} name
 * @param {number} x
 * @param {number} y
 * @param {number} side
 * @returns {SVGGElement}
 */
export function picture(name, x, y, side) {
  return svg("g", { transform: `translate(${x} ${y}) scale(${side / SIDE})` }, ...drawn(name));
}

/**
 * Draws a picture to stand beside words. A screen reader skips it, since they say what it means.
 * @param {string} name
 */
export function icon(name, kind = "icon") {
  const viewBox = Object.values(SQUARE).join(" ");
  return svg("svg", { class: kind, viewBox, "aria-hidden": "true" }, ...drawn(name));
}

/**
 * Returns the address of a family's own picture.
 * @param {string} name
 */
export function addressOf(name) {
  return `/media/${name.slice(MEDIUM.length)}`;
}

/**
 * @param {string} name
 * @returns {SVGElement[]}
 */
function drawn(name) {
  if (!name) return [];
  if (name.startsWith(MEDIUM)) {
    return [
      svg("image", { href: held(addressOf(name)), ...SQUARE, "clip-path": "inset(0 round 10%)" }),
    ];
  }
  return (portraits.get(name) ?? figuresOf(name)).map((each) => figure(each, SIDE));
}

/**
 * Finds the first form that matches a name, and puts the name's own text where that has ANY.
 * @param {string} name
 * @returns {Figure[]}
 */
function figuresOf(name) {
  for (const { pattern, figures } of forms) {
    const match = name.match(pattern);
    if (!match) continue;
    return figures.map((each) => {
      const own = { ...each };
      for (const field of Object.keys(own)) if (own[field] === ANY) own[field] = match[1];
      return own;
    });
  }
  return [];
}

/**
 * Draws one figure about the origin, with its lengths multiplied by `scale`.
 * @param {Figure} part
 * @param {number} scale
 * @returns {SVGElement}
 */
export function figure(part, scale) {
  const scaled = (/** @type {number[]} */ point) => point.map((length) => length * scale);
  const [x, y] = scaled(part.at ?? [0, 0]);
  const paint = {
    fill: part.fill || "none",
    stroke: part.edge || "none",
    "stroke-width": part.line * scale,
    "stroke-linejoin": "round",
  };
  switch (part.type) {
    case "Circle":
      return svg("circle", { cx: x, cy: y, r: part.radius * scale, ...paint });
    case "Polygon":
      return svg("polygon", { points: part.corners.map(scaled).join(" "), ...paint });
    case "RoundedSquare": {
      const [side, rx] = scaled([part.side, part.corner]);
      return svg("rect", { x: -side / 2, y: -side / 2, width: side, height: side, rx, ...paint });
    }
    case "Digits": {
      const size = Math.min(part.largest, part.width / (part.text.length * LETTER_WIDTH));
      return text(part.text, x, y, size * scale, part.colour);
    }
    case "Art": {
      const name = part.player ? `${part.stem}:${part.player}` : part.stem;
      return svg("image", { href: held(`/art/${name}`), ...SQUARE });
    }
    case "Inset":
      return picture(part.picture, x, y, part.side * scale);
  }
  throw new Error(`a ${part.type} cannot be drawn`);
}

/**
 * Draws one line of text about this centre.
 * @param {string} words
 * @param {number} x
 * @param {number} y
 * @param {number} size
 * @param {string} fill
 */
export function text(words, x, y, size, fill) {
  const baseline = y + size * 0.35;
  return svg("text", { x, y: baseline, "font-size": size, fill, "text-anchor": "middle" }, words);
}
