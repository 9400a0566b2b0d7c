// Makes words as large as their boxes allow. The styles give each box its size.

const SMALLEST_PX = 11;
const STEP = 0.88;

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

/** @param {HTMLElement[]} boxes */
function shrink(boxes) {
  for (const box of boxes) box.style.fontSize = "";
  let size = Number.parseFloat(getComputedStyle(boxes[0]).fontSize);
  while (size > SMALLEST_PX && boxes.some(overflows)) {
    size = Math.max(SMALLEST_PX, size * STEP);
    for (const box of boxes) box.style.fontSize = `${size}px`;
  }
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
