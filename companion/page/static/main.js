// The tabs, and which screen is shown.

import { el, fill, the } from "./dom.js";
import { connect, live, watch } from "./live.js";
import { icon } from "./pictures.js";
import { start, words } from "./start.js";
import { explain, toast } from "./widgets.js";

/**
 * A screen fills `main`, and may return a function that brings it up to date.
 * @typedef {(main: HTMLElement, name: string) => Promise<(() => unknown) | void>} Screen
 */

/** The tabs, each with its picture. */
const TABS = {
  people: "players",
  wheels: "wheel",
  table: "play",
  settings: "settings",
  box: "box",
};
/**
 * The other screens, each with the tab that it belongs to.
 * @type {Record<string, string>}
 */
const SCREENS = { person: "people", voices: "people", wheel: "wheels", layout: "settings" };
const isParent = start.role === "parent";
/** Counts the screens asked for, so that one which loads late is dropped. */
let shown = 0;

async function show() {
  const [first, name = ""] = location.hash.slice(1).split("/");
  const screen = allowedScreen(first);
  const number = ++shown;
  const main = el("main");
  live.onChange = live.onView = () => {};
  watch(false);
  if (isParent) tabs(SCREENS[screen] ?? screen);
  try {
    /** @type {{show: Screen}} */
    const module = await import(`./${screen}.js`);
    const refresh = await module.show(main, decodeURIComponent(name));
    if (number !== shown) return;
    live.onChange = () => Promise.resolve(refresh?.()).catch(() => {});
  } catch (error) {
    const again = el("button", { class: "main", onclick: () => location.reload() }, words("again"));
    fill(main, el("h1", {}, words("sorry")), el("p", { class: "fault" }, ...explain(error)), again);
  }
  the("main").replaceWith(main);
  watch(screen === "table");
  scrollTo(0, 0);
  const heading = main.querySelector("h1");
  heading?.setAttribute("tabindex", "-1");
  if (number > 1) heading?.focus();
}

/**
 * Returns the screen to show in place of the one that the address names.
 * @param {string} wanted
 */
function allowedScreen(wanted) {
  if (!isParent) return "table";
  return Object.hasOwn(TABS, wanted) || Object.hasOwn(SCREENS, wanted) ? wanted : "people";
}

/** @param {string} current */
function tabs(current) {
  const links = Object.entries(TABS).map(([tab, picture]) =>
    el(
      "a",
      { href: `#${tab}`, "aria-current": tab === current && "page" },
      icon(picture),
      words(`tab.${tab}`),
    ),
  );
  fill(the("nav"), ...links);
}

document.documentElement.lang = start.language;
the("aside").ariaLabel = words("news");
live.onLink = (connected) => {
  the("#offline").textContent = connected ? "" : words("offline");
  document.body.classList.toggle("stale", !connected);
  if (connected) live.onChange();
};
addEventListener("hashchange", show);
addEventListener("unhandledrejection", (event) => toast(explain(event.reason)[0]));
connect();
show();
