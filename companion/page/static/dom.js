// Builds elements. Text only ever goes in as text, so nothing that a family types can run.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * Gives an element its attributes and children. A function such as `onclick` becomes a listener.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  return fill(element, ...children);
}

/**
 * Replaces an element's children. Those that are false, null or empty are left out.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.textContent = "";
  element.append(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
  return element;
}

/** @type {WeakMap<Element, string>} */
const states = new WeakMap();

/**
 * Says whether an element is to show something else than the last time that this was asked.
 * @param {Element} element
 * @param {unknown} state
 */
export function hasChanged(element, state) {
  const [before, now] = [states.get(element), JSON.stringify(state)];
  states.set(element, now);
  return now !== before;
}

/**
 * Fills an element again only if its state has changed.
 * @param {Element} element
 * @param {unknown} state
 * @param {() => Child[]} content
 */
export function redraw(element, state, content) {
  if (hasChanged(element, state)) fill(element, ...content());
}

/** @type {WeakMap<Element, string>} */
const keys = new WeakMap();

/**
 * Gives an element one child for each thing. A child that shows the same as before is left alone.
 * @template T
 * @param {Element} element
 * @param {T[]} things
 * @param {(thing: T) => Element} draw
 */
export function reconcile(element, things, draw) {
  const wanted = things.map((thing) => JSON.stringify(thing));
  const kept = new Set(wanted);
  for (const child of Array.from(element.children)) {
    if (!kept.has(keys.get(child) ?? "")) child.remove();
  }
  let next = element.firstElementChild;
  wanted.forEach((key, nth) => {
    if (next && keys.get(next) === key) next = next.nextElementSibling;
    else keys.set(element.insertBefore(draw(things[nth]), next), key);
  });
  while (element.children.length > things.length) element.lastElementChild?.remove();
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Finds an element that the page is sure to have.
 * @param {string} selector
 */
export function the(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * Adds one of the page's style sheets, unless it is there, and waits until it has loaded.
 * @param {string} name
 */
export async function useStyles(name) {
  const href = `/static/${name}.css`;
  if (document.querySelector(`link[href="${href}"]`)) return;
  await new Promise((done) => {
    const link = el("link", { rel: "stylesheet", href, onload: done });
    link.onerror = () => done(link.remove());
    document.head.append(link);
  });
}
