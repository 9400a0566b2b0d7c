// Makes words as large as their boxes allow. The styles give each box its size.

const SMALLEST_PX = 11;
const STEP = 0.88;
const LARGEST_STEP = 0.6;

/**
 * Shrinks the words of each box until they fit. Boxes that are given together end at one size.
 * @param {HTMLElement[]} boxes Each has one element inside, which holds the words.
 */
export function fit(boxes) {
  if (!boxes.length) return;
  for (const box of boxes) box.classList.remove("tight");
  shrink(boxes);
  // Only now may a word be broken. The other boxes then need not be as small.
  const tight = boxes.filter(overflows);
  for (const box of tight) box.classList.add("tight");
  if (tight.length && tight.length < boxes.length) {
    shrink(boxes.filter((box) => !tight.includes(box)));
  }
}

/** @type {Map<string, string[][]>} */
const known = new Map();
/** Forgets how words were fitted, once the screen or the font has changed. */
export const forgetFits = () => known.clear();

/**
 * Fits the words in a place whose contents come round at every turn, and measures each only once.
 * @param {HTMLElement} place
 * @param {unknown} state All else that decides the size of its boxes.
 */
export function fitAsBefore(place, state) {
  const boxes = boxesIn(place);
  const layout = place.closest("main")?.className;
  const key = JSON.stringify([
    layout,
    place.textContent,
    place.querySelectorAll(".icon").length,
    state,
  ]);
  const before = known.get(key);
  if (before) {
    boxes.forEach((box, nth) => {
      [box.className, box.style.fontSize] = before[nth];
    });
  } else {
    fit(boxes);
    known.set(
      key,
      boxes.map((box) => [box.className, box.style.fontSize]),
    );
  }
}

/** @param {HTMLElement[]} boxes */
function shrink(boxes) {
  for (const box of boxes) box.style.fontSize = "";
  let size = Number.parseFloat(getComputedStyle(boxes[0]).fontSize);
  while (size > SMALLEST_PX && boxes.some(overflows)) {
    size = Math.max(SMALLEST_PX, size * Math.min(STEP, ...boxes.map(likelyShare)));
    for (const box of boxes) box.style.fontSize = `${size}px`;
  }
}

/**
 * Guesses the share of their size at which a box's words fit, since each try lays the page out.
 * @param {HTMLElement} box
 */
function likelyShare(box) {
  const words = /** @type {HTMLElement} */ (box.firstElementChild);
  const byHeight = Math.sqrt(box.clientHeight / (words.offsetHeight || 1));
  const byWidth = box.clientWidth / (words.scrollWidth || 1);
  return overflows(box) ? Math.max(LARGEST_STEP, Math.min(byHeight, byWidth)) : 1;
}

/** @param {HTMLElement} box */
function overflows(box) {
  const words = /** @type {HTMLElement} */ (box.firstElementChild);
  // Each of these is rounded, and not always the same way.
  return words.scrollWidth > box.clientWidth + 1 || words.offsetHeight > box.clientHeight + 1;
}

/**
 * Returns the boxes for words that lie inside an element.
 * @param {Element} place
 * @param {string} within A selector for what else they must lie in.
 * @returns {HTMLElement[]}
 */
export function boxesIn(place, within = "") {
  return Array.from(place.querySelectorAll(`${within} .words`));
}
