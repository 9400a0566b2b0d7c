// The list of wheels.

import { absences } from "./absences.js";
import { ask, part } from "./api.js";
import { el, fill } from "./dom.js";
import { icon } from "./pictures.js";
import { words } from "./start.js";
import { Status } from "./status.js";
import {
  buttons,
  empty,
  filePicker,
  keptFresh,
  link,
  paperSize,
  pictureButton,
  toast,
} from "./widgets.js";

/**
 * @typedef {{
 *   id: string, name: string, picture: string, notice?: string, unusable?: boolean,
 *   revision?: string, deletable?: boolean,
 * }} Entry
 */

/**
 * A file that has been read, on its way to the form.
 * @type {{wheel?: import("./sources.js").Brought}}
 */
export const imported = {};

/** @type {import("./main.js").Screen} */
export async function show(main) {
  const status = new Status();
  const [own, shipped] = [el("div"), el("ul")];
  const bring = filePicker(words("wheels.import"), "book", "wheel", ([file]) =>
    status.run(async () => {
      imported.wheel = { ...(await status.upload("wheel", file, "wheels/import")), file };
      location.hash = "wheel";
    }),
  );
  const add = buttons(link(words("wheels.add"), "new", "#wheel", "main"), bring);
  const away = await absences();
  fill(
    main,
    el("h1", {}, words("tab.wheels")),
    away.element,
    own,
    add,
    status.element,
    el("h2", {}, words("wheels.ready")),
    shipped,
  );
  const refresh = await keptFresh(
    "wheels",
    (/** @type {{own: Entry[], shipped: Entry[], playing: string}} */ found) => {
      const entries = (/** @type {Entry[]} */ list) =>
        list.map((each) =>
          entry(
            each,
            found.playing,
            list.some((other) => other !== each && other.name === each.name),
          ),
        );
      fill(
        own,
        found.own.length
          ? el("ul", {}, ...entries(found.own))
          : empty("wheel", words("wheels.none")),
      );
      fill(shipped, ...entries(found.shipped));
    },
  );
  return () => Promise.all([refresh(), away.refresh()]);
}

/** @param {string} id */
export async function play(id) {
  await ask("POST", `wheel/${part(id)}/play`);
  location.hash = "table";
}

/** @param {{id: string, name: string}} wheel */
export async function remove({ id, name }) {
  toast(words("deleted", { name }), await ask("DELETE", `wheel/${part(id)}`));
}

/**
 * Returns the address of a wheel's PDF.
 * @param {string} id
 */
export function printing(id) {
  return `/api/wheel/${part(id)}/print?paper=${paperSize()}`;
}

/**
 * @param {Entry} wheel
 * @param {string} playing
 * @param {boolean} hasANamesake
 */
function entry(wheel, playing, hasANamesake) {
  const status = new Status();
  const note = wheel.notice ?? (wheel.id === playing && words("wheels.playing"));
  const content = [
    icon(wheel.picture),
    el(
      "span",
      { class: "grow" },
      el("strong", { dir: "auto" }, wheel.name),
      hasANamesake &&
        el(
          "small",
          { dir: "auto" },
          words("thing.file", { name: wheel.id.replace(/\.toml$/i, "") }),
        ),
      note && el("small", {}, note),
    ),
  ];
  const opens = wheel.revision && !wheel.unusable;
  const named = (/** @type {string} */ key) => `${words(key)}: ${wheel.name}`;
  const row = el(
    "div",
    { class: "row" },
    opens
      ? el("a", { class: "row grow", href: `#wheel/${part(wheel.id)}` }, ...content)
      : el("div", { class: "row grow" }, ...content),
    !wheel.revision &&
      el(
        "a",
        { class: "button small", href: printing(wheel.id), "aria-label": named("wheels.print") },
        icon("printer"),
      ),
    !wheel.unusable &&
      pictureButton(named("wheels.play"), "play", () => status.run(() => play(wheel.id))),
    wheel.unusable &&
      wheel.deletable &&
      pictureButton(named("delete"), "no", () => status.run(() => remove(wheel))),
  );
  return el("li", { class: wheel.id === playing ? "card playing" : "card" }, row, status.element);
}
