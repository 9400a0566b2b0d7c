// A wheel, and a face on its card.

import { svg } from "./dom.js";
import { INK, inkOn, picture, text } from "./pictures.js";

/**
 * @typedef {{name: string, picture: string, colour: string, own: boolean}} Face
 * @typedef {{faces: Face[], slices: number[][], hands: string[], angles: number[]}} Dial
 */

const RIM = 90;
/** Of a letter's height, at most, in the page's font. */
const LETTER_WIDTH = 0.6;
/** @type {Record<string, string>} */
const HAND_COLOURS = { rabbit: "#fff", fox: "#ff8a1e" };

/**
 * @param {number} turns
 * @param {number} length
 */
function towards(turns, length) {
  return [length * Math.sin(turns * 2 * Math.PI), -length * Math.cos(turns * 2 * Math.PI)];
}

/**
 * @param {Dial} wheel
 * @param {boolean} withHands With no angles they turn, since the result is not yet known.
 */
export function dial(wheel, withHands = false) {
  const slices = wheel.faces
    .map((face, nth) => ({ face, span: wheel.slices[nth] }))
    .filter(({ span }) => span[1] > span[0]);
  const line = {
    stroke: INK,
    "stroke-width": Math.min(2, 40 / slices.length),
    "stroke-linejoin": "round",
  };
  const wedges = slices.map(({ face, span: [begin, end] }) => {
    const arc = (/** @type {number} */ to) => `A${RIM} ${RIM} 0 0 1 ${towards(to, RIM)}`;
    return svg("path", {
      d: `M0 0L${towards(begin, RIM)}${arc((begin + end) / 2)}${arc(end)}Z`,
      fill: face.colour,
      ...line,
    });
  });
  return svg(
    "svg",
    { viewBox: "-100 -100 200 200", "aria-hidden": "true" },
    svg("circle", { r: 98, fill: "#d9381e", stroke: INK, "stroke-width": 2.6 }),
    ...wedges,
    ...slices.map(({ face, span }) => label(face, span)),
    ...(withHands ? wheel.hands.map((art, nth) => hand(art, wheel.angles[nth])) : []),
    svg("circle", { r: 10, fill: "#ffc933", stroke: INK, "stroke-width": 2.6 }),
  );
}

/**
 * @param {Face} face
 * @param {number[]} span
 */
function label(face, [begin, end]) {
  const angle = (begin + end) / 2;
  const half = Math.sin(Math.min(end - begin, 0.5) * Math.PI);
  if (face.picture) {
    const side = 100 * Math.min(0.42, (1.25 * half) / (1 + half));
    const [x, y] = towards(angle, RIM - side * 0.66);
    const plate =
      /^(player|pair):/.test(face.picture) &&
      svg("circle", { cx: x, cy: y, r: side / 2, fill: "#fff" });
    return svg(
      "g",
      {},
      plate,
      picture(face.picture, x, y, side * (plate ? 0.7 : face.own ? 0.9 : 1)),
    );
  }
  // Along the radius, and never upside down.
  const transform = `translate(${towards(angle, 63)}) rotate(${angle * 360 - (angle <= 0.5 ? 90 : 270)})`;
  return svg(
    "g",
    { transform },
    ...fitted(face.name, 0, 0, 42, Math.min(40, 85 * half), inkOn(face.colour), 18),
  );
}

/**
 * @param {string} art
 * @param {number | undefined} angle
 */
function hand(art, angle) {
  const arrow = svg("path", {
    d: "M0-42L11-24H4.5V0H-4.5V-24H-11Z",
    fill: HAND_COLOURS[art] ?? "#d9381e",
    stroke: INK,
    "stroke-width": 2.4,
    "stroke-linejoin": "round",
  });
  const place =
    angle === undefined ? { class: "turning" } : { transform: `rotate(${angle * 360})` };
  return svg("g", place, arrow, art && picture(art, 0, -20, 22));
}

/**
 * In as few lines as let it be large, within a box about this centre.
 * @param {string} words
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @param {number} height
 * @param {string} ink
 * @param {number} largest
 */
function fitted(words, x, y, width, height, ink, largest) {
  const pieces = words.match(/[^\s-]*[\s-]?/g) ?? [];
  const ways = [1, 2, 3, 4].map((count) => {
    const lines = [""];
    for (const piece of pieces) {
      const last = lines[lines.length - 1];
      if (last && lines.length < count && last.length + piece.length / 2 > words.length / count)
        lines.push(piece);
      else lines[lines.length - 1] += piece;
    }
    // A Chinese or Japanese character is as wide as it is high.
    const longest = Math.max(
      ...lines.map((each) => each.trim().replace(/[\u2e80-\uffff]/g, "..").length),
    );
    return {
      lines,
      size: Math.min(largest, width / (longest * LETTER_WIDTH), height / (lines.length * 1.15)),
    };
  });
  const { lines, size } = ways.reduce((best, way) => (way.size > best.size ? way : best));
  return lines.map((line, nth) =>
    text(line.trim(), x, y + (nth - (lines.length - 1) / 2) * size * 1.15, size, ink),
  );
}

/**
 * Its picture or its name; on its slice's colour, if the wheel is a family's own.
 * @param {Face} face
 * @param {number} x
 * @param {number} y
 * @param {number} height
 */
export function faceCard(face, x, y, height, width = height) {
  if (face.picture && !face.own) return picture(face.picture, x, y, height);
  const fill = (face.own && face.colour) || "#ffffff";
  const card = svg("rect", {
    x: x - width / 2,
    y: y - height / 2,
    width,
    height,
    rx: height / 7,
    fill,
    stroke: INK,
    "stroke-width": height / 50,
  });
  const content = face.picture
    ? [picture(face.picture, x, y, height * 0.84)]
    : fitted(face.name, x, y, width * 0.88, height * 0.84, inkOn(fill), height / 2);
  return svg("g", {}, card, ...content);
}
