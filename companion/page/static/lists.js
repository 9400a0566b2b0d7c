// Labels from what a parent has typed, pasted or picked.

const BULLET = /^(?:[-–—*+>]+\s+|[•‣◦▪■●○·☐☑✓✔]\ufe0f?\s*)?(?:\[[ xX]?\]\s*)?/u;
const NUMBER = /^(?:\(?\d{1,3}[.)](?!\d)\s*|\d{1,3}(?::\s|\s[-–]\s|\t)\s*|\(?[a-zA-Z]\)\s+)/;

/**
 * Returns a label for each line, without its bullet or number.
 * A title such as "# Saturday" is left out.
 * @param {string} text
 */
export function labelsIn(text) {
  const lines = text
    .split(/[\r\n\u2028]/)
    .map((line) => line.trim())
    .filter(Boolean);
  const titles = lines.filter((line) => /^#+\s/.test(line));
  const hasOneTitle = titles.length === 1 && titles[0] === lines[0];
  if (hasOneTitle && lines.length > 2) lines.shift();
  return lines.map((line) =>
    (line.replace(BULLET, "").replace(NUMBER, "") || line).replace(/\s+/g, " "),
  );
}

/**
 * Returns a photo's name as a label, or "" if a camera has made the name up.
 * @param {File} file
 */
export function labelOf(file) {
  const stem = file.name
    .replace(/\.\w+$/, "")
    .replace(/[_-]+/g, " ")
    .trim();
  return /\d{3}|^(image|photo)$/i.test(stem) ? "" : stem.charAt(0).toUpperCase() + stem.slice(1);
}
