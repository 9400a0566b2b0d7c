// Lists the text on the screen that is clipped, overlapping, tiny, or missing from its button.
() => {
  const SLACK = 1.5;
  const main = document.querySelector("dialog[open]") ?? document.querySelector("main");
  const isHidden = (element) =>
    !element ? false : getComputedStyle(element).clipPath !== "none" || isHidden(element.parentElement);
  const sticksOut = (inner, outer) =>
    inner.left < outer.left - SLACK ||
    inner.right > outer.right + SLACK ||
    inner.top < outer.top - SLACK ||
    inner.bottom > outer.bottom + SLACK;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;

  const faults = [];
  const lines = [];
  const walker = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const [node, owner] = [walker.currentNode, walker.currentNode.parentElement];
    // A drawing's own lettering is slanted, and a field scrolls what is typed into it.
    if (!node.data.trim() || owner.closest("svg, select, textarea, td")) continue;
    if (!owner.checkVisibility() || isHidden(owner)) continue;
    const size = Number.parseFloat(getComputedStyle(owner).fontSize);
    if (size < 10.9) faults.push(`tiny: ${node.data}`);
    const range = document.createRange();
    range.selectNode(node);
    for (const { left, right, top, bottom } of range.getClientRects()) {
      const middle = (top + bottom) / 2;
      const ink = { left, right, top: middle - size / 2, bottom: middle + size / 2 };
      lines.push({ text: node.data, owner, ink, list: owner.closest(".choices") });
    }
  }
  const icons = [...main.querySelectorAll(".icon")].filter((each) => each.checkVisibility());
  for (const [nth, { text, owner, ink, list }] of lines.entries()) {
    const box = owner.closest("button, .button, .seat, .band, .card, main, dialog");
    const frames = [box.getBoundingClientRect()];
    if (main.matches(".table") && !list) frames.push(new DOMRect(0, 0, innerWidth, innerHeight));
    if (frames.some((frame) => sticksOut(ink, frame))) faults.push(`clipped: ${text}`);
    // Only a long list may have choices that are scrolled out of sight.
    const isOutOfSight = list && sticksOut(ink, list.getBoundingClientRect());
    if (isOutOfSight && list.childElementCount <= 7) faults.push(`out of sight: ${text}`);
    const beside = lines.slice(0, nth).filter((other) => other.list === list);
    const under = icons.filter((icon) => box.contains(icon) && !box.matches("main"));
    const others = [...beside.map((each) => each.ink), ...under.map((each) => each.getBoundingClientRect())];
    if (others.some((other) => overlap(ink, other))) faults.push(`overlapping: ${text}`);
  }
  for (const button of main.querySelectorAll(".targets button")) {
    if (!lines.some(({ owner }) => button.contains(owner))) faults.push(`no words: ${button.dataset.id}`);
  }
  return [...new Set(faults)];
}
