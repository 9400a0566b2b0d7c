// Labels from what a parent has typed, pasted or picked.

const BULLET = /^(?:[-–—*+>]+\s+|[•‣◦▪■●○·☐☑✓✔]\ufe0f?\s*)?(?:\[[ xX]?\]\s*)?/u;
const NUMBER = /^(?:\(?\d{1,3}[.)](?!\d)\s*|\d{1,3}(?::\s|\s[-–]\s|\t)\s*|\(?[a-zA-Z]\)\s+)/;

/** A line each, without its bullet or number, and without a title such as "# Saturday". @param {string} text */
export function labelsIn(text) {
  const lines = text
    .split(/[\r\n\u2028]/)
    .map((line) => line.trim())
    .filter(Boolean);
  const titles = lines.filter((line) => /^#+\s/.test(line));
  if (lines.length > 2 && titles.length === 1 && titles[0] === lines[0]) lines.shift();
  return lines.map((line) =>
    (line.replace(BULLET, "").replace(NUMBER, "") || line).replace(/\s+/g, " "),
  );
}

/** Its name, unless that is only the camera's. @param {File} file */
export function labelOf(file) {
  const stem = file.name
    .replace(/\.\w+$/, "")
    .replace(/[_-]+/g, " ")
    .trim();
  return /\d{3}|^(image|photo)$/i.test(stem) ? "" : stem.charAt(0).toUpperCase() + stem.slice(1);
}
