// What the box tells each device once: its words, pictures, colours and limits.

/** @typedef {Record<string, string>} Palette */

/**
 * @type {{
 *   role: "parent" | "table", language: string, languages: Record<string, string>,
 *   signpost: string,
 *   words: Record<string, string>, paints: Record<string, string>, animals: string[],
 *   palettes: {day: Palette, high_contrast: Palette}, backdrops: string[],
 *   pictures: [pattern: string, figures: import("./pictures.js").Figure[]][],
 *   map: {width: number, dashes: number[], piece_pull: number},
 *   most: {hands: number, throws: number, sound_seconds: number},
 *   photo_side: number, encodings: Record<string, string>,
 *   megabytes: Record<string, number>, endings: Record<string, string[]>,
 * }}
 */
export const start = JSON.parse(document.body.dataset.facts ?? "");

/**
 * Returns one of the page's texts, with the values put in for the names in its braces.
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export function words(key, values = {}) {
  return start.words[key].replace(/\{(\w+)\}/g, (_, name) =>
    values[name].toLocaleString(start.language),
  );
}

/**
 * Returns one of the box's own texts without its full stop, which is there for speech.
 * @param {string} key
 */
export function label(key) {
  return words(key).replace(/\.$/, "");
}
