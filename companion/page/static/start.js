// What the box tells each device once: its words, colours and limits.

import { ask } from "./api.js";

/**
 * @type {{
 *   role: "parent" | "table", language: string, languages: Record<string, string>,
 *   words: Record<string, string>, paints: Record<string, string>, animals: string[],
 *   shapes: Record<string, number[][]>, palettes: Record<string, string>[],
 *   megabytes: Record<string, number>, endings: Record<string, string[]>,
 * }}
 */
export const start = await ask("GET", "start");

/**
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export function words(key, values = {}) {
  return start.words[key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** The box's own words end in a full stop that is there for speech. @param {string} key */
export function label(key) {
  return words(key).replace(/\.$/, "");
}
