// Fits a name into a rectangle, as large as it will go.

import { LETTER_WIDTH, text } from "./pictures.js";

const LEADING = 1.15;
const LINE_COUNTS = [1, 2, 3, 4];

/**
 * Draws words about the origin, in the number of lines that lets them be largest.
 * @param {string} words
 * @param {{width: number, height: number, largest: number}} room
 * @param {string} ink
 */
export function fitted(words, { width, height, largest }, ink) {
  const ways = LINE_COUNTS.map((count) => {
    const lines = wrapped(words, count);
    const widest = Math.max(...lines.map(widthOf));
    return { lines, size: Math.min(largest, width / widest, height / (lines.length * LEADING)) };
  });
  const { lines, size } = ways.reduce((best, way) => (way.size > best.size ? way : best));
  const middle = (lines.length - 1) / 2;
  return lines.map((line, nth) => text(line, 0, (nth - middle) * size * LEADING, size, ink));
}

/**
 * Breaks words at spaces and hyphens into at most `count` lines of about the same length.
 * @param {string} words
 * @param {number} count
 */
function wrapped(words, count) {
  const lines = [""];
  for (const piece of words.match(/[^\s-]*[\s-]?/g) ?? []) {
    const last = lines[lines.length - 1];
    const isFull = last.length + piece.length / 2 > words.length / count;
    if (last && isFull && lines.length < count) lines.push(piece);
    else lines[lines.length - 1] += piece;
  }
  return lines.map((line) => line.trim());
}

/**
 * Estimates a line's width at a size of 1.
 * A Chinese or Japanese character counts as two letters, and a wide one as one and a half.
 * @param {string} line
 */
function widthOf(line) {
  const count = (/** @type {RegExp} */ letters) => line.match(letters)?.length ?? 0;
  return (line.length + count(/[\u2e80-\uffff]/g) + count(/[mwжмфшщыю]/gi) / 2) * LETTER_WIDTH;
}
