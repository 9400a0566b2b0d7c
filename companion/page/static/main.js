// The tabs, and which screen is shown.

import { ask } from "./api.js";
import { keepAwake } from "./awake.js";
import { el, fill, the, useStyles } from "./dom.js";
import { live, watch } from "./live.js";
import { icon } from "./pictures.js";
import { start, words } from "./start.js";
import { explain } from "./status.js";
import { toast } from "./widgets.js";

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
const SCREENS = {
  person: "people",
  progress: "people",
  voices: "people",
  wheel: "wheels",
  layout: "settings",
  camera: "settings",
};
const isParent = start.role === "parent";
/** Counts the screens asked for, so that one which loads late is dropped. */
let shown = 0;
/** After this long out of reach, the browser may be to blame rather than the box. */
const ADVICE_MS = 12000;
let adviceDue = 0;

async function show() {
  const [first, name = ""] = location.hash.slice(1).split("/");
  const screen = allowedScreen(first);
  const number = ++shown;
  const main = el("main");
  live.onChange = live.onView = () => {};
  dispatchEvent(new Event("leaving"));
  if (screen in SCREENS) fill(the("#toast")); // "Saved." must not seem to be about a new form.
  if (screen !== "table") watch(false);
  keepAwake(screen === "table");
  if (isParent) tabs(screen === "voices" && name ? name : (SCREENS[screen] ?? screen));
  try {
    const styles = useStyles(screen === "table" ? "table" : "forms");
    /** @type {{show: Screen}} */
    const module = await import(`./${screen}.js`);
    await styles;
    const refresh = await module.show(main, decodeURIComponent(name));
    if (number !== shown) return;
    live.onChange = () => Promise.resolve(refresh?.()).catch(() => {});
  } catch (error) {
    if (number !== shown) return;
    const again = el("button", { class: "main", onclick: () => location.reload() }, words("again"));
    fill(
      main,
      el("h1", {}, words("sorry")),
      el("div", { class: "fault" }, ...explain(error)),
      again,
    );
    // A browser never tries a script again that it once failed to load.
    const retry = () => number === shown && location.reload();
    if (adviceDue) addEventListener("reached", retry, { once: true });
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
  return Object.keys({ ...TABS, ...SCREENS }).includes(wanted) ? wanted : "people";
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

/** @param {boolean} connected */
function showLink(connected) {
  const banner = the("#offline");
  document.body.classList.toggle("stale", !connected);
  if (connected) {
    if (isParent) tellTheTime();
    clearTimeout(adviceDue);
    adviceDue = 0;
    fill(banner);
  } else if (!adviceDue) {
    fill(banner, el("p", {}, words("offline")));
    adviceDue = setTimeout(() => start.signpost && banner.append(...advice()), ADVICE_MS);
  }
}

/** A box with no network has no other way to date its progress notes. */
function tellTheTime() {
  const now = new Date();
  const local_seconds = now.getTime() / 1000 - now.getTimezoneOffset() * 60;
  ask("POST", "time", { local_seconds }).catch(() => {});
}

/**
 * Says how to get past the browser's warning again. A script cannot tell a browser that has
 * forgotten its exception from a box that is off.
 */
function advice() {
  const how = el("a", { class: "button", href: start.signpost }, words("forgotten_how"));
  return [el("p", { class: "advice" }, words("forgotten")), how];
}

document.documentElement.lang = start.language;
the("aside").setAttribute("aria-label", words("news"));
live.onLink = showLink;
live.onRestart = () => document.querySelector("[data-unsaved]") && show();
addEventListener("hashchange", show);
addEventListener("unhandledrejection", (event) => toast(explain(event.reason)[0]));
show();
