// Ticks for who is away today, of those on the wheel that is being played.

import { ask } from "./api.js";
import { el, fill } from "./dom.js";
import { labelled } from "./fields.js";
import { words } from "./start.js";
import { Status } from "./status.js";
import { group, keptFresh } from "./widgets.js";

/** @typedef {{sector: number, label: string, is_away: boolean}} Attendance */

/** Makes the list, which hides itself while the wheel in play cannot leave anybody out. */
export async function absences() {
  const list = el("div", { class: "absences" });
  const how = el("p", { class: "quiet" }, words("absent.how"));
  const element = group(words("absent.title"), "left-out", how, list);
  let labels = "";
  const refresh = await keptFresh("absences", (/** @type {Attendance[]} */ everyone) => {
    element.hidden = !everyone.length;
    // The ticks stay the same elements, so that a finger keeps its place.
    const now = JSON.stringify(everyone.map(({ sector, label }) => [sector, label]));
    if (now !== labels) fill(list, ...everyone.map(tick));
    labels = now;
    list.querySelectorAll("input").forEach((box, nth) => {
      box.checked = everyone[nth].is_away;
    });
  });
  return { element, refresh };
}

/** @param {Attendance} one */
function tick(one) {
  const [box, status] = [el("input", { type: "checkbox" }), new Status()];
  box.onchange = async () => {
    const error = await status.run(() => ask("POST", "absences", { ...one, is_away: box.checked }));
    if (error) box.checked = !box.checked;
  };
  return el("div", {}, labelled(one.label, box), status.element);
}
