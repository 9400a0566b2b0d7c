// The form for one wheel, with its preview.

import { ask, part, Refused } from "./api.js";
import { dial } from "./dial.js";
import { el, fill } from "./dom.js";
import { control, labelled, picks } from "./fields.js";
import { icon } from "./pictures.js";
import { Sectors } from "./sectors.js";
import { start, words } from "./start.js";
import { imported, play, printing, remove } from "./wheels.js";
import { button, buttons, explain, group, heading, link, Status, toast } from "./widgets.js";

/**
 * @typedef {{
 *   parts: import("./sectors.js").Row[][], name: string, takes: string, hands: number,
 *   throws: number, id: string, revision: string,
 * }} Draft
 */

const PREVIEW_MS = 200;
/** Odds are shown as a fraction up to this total of weights, and then as a percentage. */
const LARGEST_DENOMINATOR = 99;

/** @type {import("./main.js").Screen} */
export async function show(main, id) {
  const brought = imported.wheel;
  imported.wheel = undefined;
  const blank = { parts: [[]], name: "", takes: "", hands: 1, throws: 1, id: "", revision: "" };
  /** @type {Draft} */
  const draft = id ? await ask("GET", `wheel/${part(id)}`) : (brought?.draft ?? blank);
  const status = new Status();
  const name = el("input", {
    required: true,
    maxlength: 80,
    autocomplete: "off",
    dir: "auto",
    value: draft.name,
  });
  const preview = el("div", {
    class: "preview",
    role: "img",
    "aria-label": words("wheel.preview"),
  });
  const note = el("p", { class: "quiet", role: "status" });
  const hands = count("hands", draft.hands, start.most.hands);
  const throws = count("throws", draft.throws, start.most.throws);
  const partsPlace = el("div");
  let due = 0;
  let asked = 0;
  let parts = draft.parts.map((rows) => new Sectors(rows, changed));

  const current = () => ({
    ...draft,
    name: name.value,
    hands: hands.get(),
    throws: throws.get(),
    parts: parts.map((each) => each.rows()),
  });

  function changed() {
    clearTimeout(due);
    due = setTimeout(showPreview, PREVIEW_MS);
  }

  async function showPreview() {
    const number = ++asked;
    const wanted = current();
    const enough = wanted.parts.every((rows) => rows.length > 1);
    const found = enough
      ? await ask("POST", "wheels/preview", wanted).catch((error) => error)
      : new Refused("file.few_sectors");
    if (number !== asked) return;
    if (found instanceof Error) {
      fill(preview);
      fill(note, ...explain(found));
      for (const each of parts) each.showOdds(() => "");
      return;
    }
    fill(preview, ...found.body.dials.map((/** @type {any} */ each) => dial(each)));
    fill(note, words(`wheel.note_${draft.takes || "wheel"}`));
    for (const [hand, each] of parts.entries()) {
      each.showOdds((nth) => odds(found.weights[hand], nth, draft.takes));
    }
  }

  function showParts() {
    const several = parts.length > 1;
    const drop = (/** @type {Sectors} */ gone) => setParts(parts.filter((each) => each !== gone));
    const titled = parts.flatMap((each, nth) => [
      several && el("h2", {}, words("wheel.part", { number: nth + 1 })),
      each.element,
      several &&
        buttons(button(words("wheel.remove_part", { number: nth + 1 }), "no", () => drop(each))),
    ]);
    fill(partsPlace, ...titled);
    hands.element.hidden = several;
    addPart.hidden = parts.length === start.most.hands;
    changed();
  }

  /** @param {Sectors[]} all */
  function setParts(all) {
    parts = all;
    showParts();
  }

  /** @param {SubmitEvent} event */
  async function save(event) {
    event.preventDefault();
    const error = await status.run(async () => {
      Object.assign(draft, await ask("POST", "wheels", current()));
      toast(words("saved"));
      if (event.submitter === send) await play(draft.id);
      else location.hash = "wheels";
    });
    if (error instanceof Refused && error.reason === "conflict") {
      // The parent has now been warned, so a second Save replaces the other change.
      const now = await ask("GET", `wheel/${part(draft.id)}`).catch(() => blank);
      Object.assign(draft, { id: now.id, revision: now.revision });
    }
  }

  const addPart = button(words("wheel.add_part"), "new", () =>
    setParts([...parts, new Sectors([], changed)]),
  );
  const send = el("button", { class: "main" }, icon("play"), words("wheel.send"));
  /** @type {[string, string, string][]} */
  const kinds = [
    ["", words("wheel.plain"), "wheel"],
    ["sector", words("wheel.no_repeats"), "no-repeats"],
    ["card", words("wheel.deck"), "deck"],
  ];
  const form = el(
    "form",
    { onsubmit: save, oninput: changed, onchange: changed },
    ...(brought ? warnings(brought) : []),
    labelled(words("wheel.name"), name),
    preview,
    note,
    partsPlace,
    picks(words("wheel.kind"), kinds, draft.takes, (value) => {
      draft.takes = value;
    }),
    group(words("wheel.dice"), "dice", hands.element, throws.element, buttons(addPart)),
    status.element,
    buttons(send, el("button", {}, icon("yes"), words("save"))),
  );
  showParts();
  fill(main, heading(id ? draft.name : words("wheels.add"), "#wheels"), form, id && saved(draft));
}

/**
 * Says what was doubtful or missing in a file that has been imported.
 * @param {{doubt: string, missing: number}} brought
 */
function warnings({ doubt, missing }) {
  const texts = [];
  if (doubt) {
    texts.push(`${words("wheel.look_closely")} ${words(doubt)}`);
  }
  if (missing > 0) texts.push(words("wheel.missing", { count: missing }));
  return texts.map((text) => el("p", { class: "fault" }, text));
}

/**
 * Makes a list of the numbers from 1 to `most`.
 * @param {string} key
 * @param {number} value
 * @param {number} most
 */
function count(key, value, most) {
  /** @type {[number, string][]} */
  const options = Array.from({ length: most }, (_, nth) => [nth + 1, String(nth + 1)]);
  const own = control({ key: [key], label: words(`wheel.${key}`), type: "choice", value, options });
  own.set(value);
  return own;
}

/**
 * Writes a sector's chance, or how often it comes in a deck or a round.
 * With no repeats it comes once, since a weight then only sways the order.
 * @param {number[]} weights
 * @param {number} nth
 * @param {string} takes
 */
function odds(weights, nth, takes) {
  const weight = weights[nth];
  if (takes === "card") return `${weight}×`;
  if (takes) return `${Math.min(1, weight)}×`;
  const total = weights.reduce((sum, each) => sum + each);
  if (total <= LARGEST_DENOMINATOR) return `${weight}/${total}`;
  const chance = weight / total;
  return chance.toLocaleString(start.language, { style: "percent", maximumSignificantDigits: 3 });
}

/**
 * Offers what can be done with the wheel as it was last saved.
 * @param {Draft} draft
 */
function saved(draft) {
  const status = new Status();
  const drop = () =>
    status.run(async () => {
      await remove(draft);
      location.hash = "wheels";
    });
  const actions = buttons(
    link(words("wheels.print"), "printer", printing(draft.id)),
    link(words("wheel.print_cards"), "deck", `${printing(draft.id)}&cards`),
    link(words("wheel.export"), "book", `/api/wheel/${part(draft.id)}/export`),
    button(words("delete"), "no", drop),
  );
  return el("div", {}, el("h2", {}, words("wheel.as_saved")), actions, status.element);
}
