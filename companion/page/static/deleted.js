// What was deleted or replaced: bringing it back, erasing it, and erasing everything.

import { ask, part } from "./api.js";
import { el } from "./dom.js";
import { icon } from "./pictures.js";
import { called, undoRestore } from "./restore.js";
import { withSeats } from "./seats.js";
import { start, words } from "./start.js";
import { Status } from "./status.js";
import { button, buttons, confirmed, group, pictureButton, toast } from "./widgets.js";

/**
 * @typedef {{
 *   id: number | string, kind: string, label: string, picture: string, why: string, when?: number,
 *   is_on_the_box?: boolean, swaps?: boolean, labels_going?: string[],
 * }} Item
 */

/** @param {Item[]} items */
export function deletedThings(items) {
  if (!items.length) return [el("p", {}, words("bin.none"))];
  const hasFound = items.some(
    (item) => item.why === "damaged" || (item.why === "found" && item.kind !== "box"),
  );
  return [
    el("p", { class: "quiet" }, words("bin.how")),
    el("ul", {}, ...items.map((item) => entry(item, hasFound))),
  ];
}

/**
 * @param {Item} item
 * @param {boolean} hasFound Whether the list has pictures or recordings that are nobody's.
 */
function entry(item, hasFound) {
  const status = new Status();
  const when = new Date((item.when ?? 0) * 1000).toLocaleString(start.language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const text = el(
    "span",
    { class: "grow" },
    el("strong", { dir: "auto" }, called(item)),
    el("small", {}, words(`bin.${item.why}`, { when })),
  );
  const back =
    item.kind === "box" ? words("restore.undo") : `${words("bin.bring_back")}: ${called(item)}`;
  const canComeBack = !["stray", "damaged"].includes(item.why);
  const row = el(
    "div",
    { class: "row field" },
    icon(item.picture),
    text,
    canComeBack && pictureButton(back, "undo", () => status.run(() => bringBack(item))),
    pictureButton(`${words("bin.erase")}: ${called(item)}`, "no", () =>
      status.run(() => erase(item, hasFound)),
    ),
  );
  return el("li", {}, row, status.element);
}

/** @param {Item} item */
async function bringBack(item) {
  if (item.kind === "box") return undoRestore(Number(item.id));
  const how = el("p", {}, words("bin.swap_how"));
  if (item.swaps && !(await confirmed(called(item), words("bin.swap"), how))) return;
  if (!(await withSeats("POST", `deleted/${item.id}${item.swaps ? "?swap" : ""}`))) return;
  toast(words(item.kind === "wheel" && item.is_on_the_box ? "bin.beside" : "brought_back"));
}

/**
 * @param {Item} item
 * @param {boolean} hasFound
 */
async function erase(item, hasFound) {
  const isWhole = ["person", "wheel"].includes(item.kind) && item.why !== "replaced";
  let what = isWhole && !item.is_on_the_box ? item.kind : "part";
  if (item.kind === "box") what = "box";
  /** @type {string[]} */
  const wheels =
    what === "person" && item.why !== "stray"
      ? await ask("GET", `deleted/${item.id}/namesakes`)
      : [];
  const isAgreed = await confirmed(
    called(item),
    words("bin.erase"),
    el("p", {}, words(`bin.erase_${what}`)),
    wheels.length > 0 &&
      el("p", { class: "fault" }, words("bin.namesakes", { names: wheels.join(", ") })),
    isWhole &&
      hasFound &&
      item.why !== "found" &&
      el("p", { class: "fault" }, words("bin.also_found")),
    Boolean(item.labels_going?.length) &&
      el("p", {}, words("bin.labels_going", { names: item.labels_going?.join(", ") ?? "" })),
    el("p", {}, words("bin.elsewhere")),
  );
  if (!isAgreed) return;
  await ask("DELETE", `deleted/${part(item.id)}`);
  toast(words("bin.erased"));
}

export function givingAway() {
  const status = new Status();
  const paragraphs = (/** @type {string[]} */ ...keys) =>
    keys.map((key) => el("p", {}, words(key)));
  const everything = async () => {
    const warnings = paragraphs("bin.everything_how", "bin.everything_then", "bin.elsewhere");
    if (await confirmed(words("bin.really"), words("bin.everything"), ...warnings)) {
      await status.run(() => ask("DELETE", "everything"));
    }
  };
  return group(
    words("bin.give_away"),
    "house",
    ...paragraphs("bin.everything_how", "bin.everything_card"),
    buttons(button(words("bin.everything"), "no", everything)),
    status.element,
  );
}
