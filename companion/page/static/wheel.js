// The form for one wheel, with its preview.

import { ask, part, Refused } from "./api.js";
import { dial } from "./dial.js";
import { el, fill } from "./dom.js";
import { control, labelled, picks } from "./fields.js";
import { icon } from "./pictures.js";
import { Sectors } from "./sectors.js";
import { start, words } from "./start.js";
import { explain, Status } from "./status.js";
import { Unsaved } from "./unsaved.js";
import { imported, play, printing, remove } from "./wheels.js";
import { button, buttons, formToken, group, heading, link, toast } from "./widgets.js";

/**
 * @typedef {{
 *   parts: import("./sectors.js").Row[][], name: string, takes: string, hands: number,
 *   throws: number, id: string, revision: string, token?: string,
 * }} Draft
 */

const PREVIEW_MS = 200;
/** Odds are shown as a fraction up to this total of weights, and then as a percentage. */
const LARGEST_DENOMINATOR = 99;

/** @type {import("./main.js").Screen} */
export async function show(main, id) {
  const blank = { parts: [[]], name: "", takes: "", hands: 1, throws: 1, id: "", revision: "" };
  const unsaved = await Unsaved.open();
  const isImported = Boolean(!id && imported.wheel);
  if (isImported) unsaved.kept = undefined;
  const brought = id ? await opened(id) : imported.wheel;
  imported.wheel = undefined;
  /** @type {Draft} */
  const draft = unsaved.kept?.draft ?? brought?.draft ?? blank;
  draft.token ||= formToken();
  const status = new Status();
  const name = el("input", {
    name: "name",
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
  let parts = brought?.lists.length
    ? [new Sectors([], changed, brought)]
    : draft.parts.map((rows) => new Sectors(rows, changed));
  if (unsaved.kept) {
    parts = unsaved.kept.parts.map((/** @type {any} */ each) => Sectors.resumed(each, changed));
  }
  const typed = () => ({ ...draft, name: name.value, hands: hands.get(), throws: throws.get() });

  async function current() {
    for (const [nth, each] of parts.entries()) each.name(nth);
    const rows = await Promise.all(parts.map((each) => each.rows()));
    return { ...typed(), parts: rows };
  }

  async function previewed() {
    const wanted = await current();
    if (wanted.parts.some((rows) => rows.length < 2)) throw new Refused("file.few_sectors");
    return ask("POST", "wheels/preview", wanted);
  }

  function changed() {
    clearTimeout(due);
    due = setTimeout(showPreview, PREVIEW_MS);
  }

  async function showPreview() {
    const number = ++asked;
    const found = await previewed().catch((error) => error);
    if (number !== asked) return;
    if (found instanceof Error) {
      fill(preview);
      fill(note, explain(found)[0]);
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
    const error = await status.save(async () => {
      Object.assign(draft, await ask("POST", "wheels", await current()));
      unsaved.drop();
      toast(words("saved"));
      if (event.submitter === send) await play(draft.id);
      else unsaved.leaveFor("wheels");
    });
    if (error instanceof Refused && error.reason === "conflict") {
      // The parent has now been warned, so a second Save replaces the other change.
      const now = await ask("GET", `wheel/${part(draft.id)}`).catch(() => blank);
      Object.assign(draft, { id: now.id, revision: now.revision, token: formToken() });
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
    el("div", { class: "beside" }, el("div", { class: "seen" }, preview, note), partsPlace),
    picks(words("wheel.kind"), kinds, draft.takes, (value) => {
      draft.takes = value;
    }),
    group(words("wheel.dice"), "dice", hands.element, throws.element, buttons(addPart)),
    status.element,
    buttons(send, el("button", {}, icon("yes"), words("save"))),
  );
  showParts();
  const state = () => ({ draft: { ...typed(), parts: [] }, parts: parts.map((p) => p.state()) });
  unsaved.watch(form, state, isImported);
  const title = heading(id ? draft.name : words("wheels.add"), "#wheels");
  fill(main, title, form, id && saved(draft, unsaved));
}

/**
 * Reads one of the family's wheels, with what the box has had to guess in its file.
 * @param {string} id
 * @returns {Promise<import("./sources.js").Brought>}
 */
async function opened(id) {
  const draft = await ask("GET", `wheel/${part(id)}`);
  return { draft, doubts: [], missing: 0, ...(await ask("GET", `wheel/${part(id)}/guesses`)) };
}

/**
 * Says what was doubtful or missing in a file. A list that was just picked says more itself.
 * @param {import("./sources.js").Brought} brought
 */
function warnings({ doubts, missing, encoding, lists, file }) {
  const texts = [...doubts];
  if (encoding && !(file && lists.length)) {
    texts.push(words("wheel.guessed_letters", { encoding: words(`encoding.${encoding}`) }));
  }
  if (texts.length) texts[0] = `${words("wheel.look_closely")} ${texts[0]}`;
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
 * @param {Unsaved} unsaved
 */
function saved(draft, unsaved) {
  const status = new Status();
  const drop = () =>
    status.run(async () => {
      await remove(draft);
      unsaved.drop();
      unsaved.leaveFor("wheels");
    });
  const actions = buttons(
    link(words("wheels.print"), "printer", printing(draft.id)),
    link(
      words(draft.takes === "card" ? "wheel.print_kinds" : "wheel.print_cards"),
      "deck",
      `${printing(draft.id)}&cards`,
    ),
    link(words("wheel.export"), "book", `/api/wheel/${part(draft.id)}/export`),
    button(words("delete"), "no", drop),
  );
  return el("div", {}, el("h2", {}, words("wheel.as_saved")), actions, status.element);
}
