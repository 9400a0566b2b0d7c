// Hearing any phrase on the box, and replacing it with a recording.

import { ask, part } from "./api.js";
import { el, fill } from "./dom.js";
import { labelled } from "./fields.js";
import { soundButtons } from "./recorder.js";
import { words } from "./start.js";
import { Status } from "./status.js";
import { bringBack, empty, heading, pictureButton, toast } from "./widgets.js";

/** @typedef {{id: string, text: string, recorded: boolean, note: string}} Phrase */

/** @type {import("./main.js").Screen} */
export async function show(main, from) {
  const list = el("div");
  const search = el("input", { type: "search", oninput: refresh });
  let last = "";

  async function refresh() {
    const wanted = search.value;
    /** @type {{phrases: Phrase[], more: number, language: string}} */
    const found = await ask("GET", `voices?search=${part(wanted)}`);
    if (wanted !== search.value || JSON.stringify(found) === last) return;
    last = JSON.stringify(found);
    const entries = found.phrases.map((phrase) => entry(phrase, found.language));
    const more =
      found.more > 0 && el("p", { class: "quiet" }, words("voices.more", { count: found.more }));
    fill(
      list,
      entries.length ? el("ul", {}, ...entries) : empty("speech", words("voices.none")),
      more,
    );
  }

  await refresh();
  fill(
    main,
    heading(words("voices.title"), from === "settings" ? "#settings" : "#people"),
    el("p", { class: "quiet" }, words("voices.how")),
    labelled(words("voices.search"), search),
    list,
  );
  return refresh;
}

/**
 * @param {Phrase} phrase
 * @param {string} lang
 */
function entry({ id, text, recorded, note }, lang) {
  const status = new Status();
  const path = `voice/${part(id)}`;
  const hear = pictureButton(`${words("voices.hear")}: ${text}`, "speech", () =>
    status.run(() => ask("POST", "voices/say", { id })),
  );
  const use = async (/** @type {File} */ file) => {
    const news = [words("saved")];
    const medium = await status.uploadSound(file, (cut) => news.push(cut));
    const replaced = await ask("PUT", path, medium);
    toast(news.join(" "), replaced, () => bringBack(`${replaced}?swap`));
  };
  const remove = pictureButton(`${words("voices.remove")}: ${text}`, "no", () =>
    status.run(async () => toast(words("deleted", { name: text }), await ask("DELETE", path))),
  );
  const said = el(
    "span",
    { class: "grow" },
    el("span", { lang, dir: "auto" }, text),
    note && el("small", {}, words(`voices.${note}`)),
    recorded && el("small", {}, words("voices.yours")),
  );
  return el(
    "li",
    { class: "card" },
    el("div", { class: "row" }, hear, said, recorded && remove, ...soundButtons(status, use, text)),
    status.element,
  );
}
