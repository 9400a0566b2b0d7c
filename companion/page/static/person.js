// The form for one person, or for the box as a player.

import { ask, part, Refused } from "./api.js";
import { crop } from "./crop.js";
import { el, fill } from "./dom.js";
import { control, labelled, picks } from "./fields.js";
import { icon } from "./pictures.js";
import { soundButtons } from "./recorder.js";
import { withSeats } from "./seats.js";
import { label, start, words } from "./start.js";
import { Status } from "./status.js";
import { Unsaved } from "./unsaved.js";
import { button, buttons, filePicker, formToken, group, heading, toast } from "./widgets.js";

/** @typedef {import("./people.js").Person} Person */
/** @typedef {[string, string, string, string?][]} Options */

/** The id that asks for the box as a new player. No person's id can hold a space. */
const NEW_BOX = " box";
const STRENGTHS = { gentle: "snail", steady: "box", sharp: "crown" };

/** @type {import("./main.js").Screen} */
export async function show(main, id) {
  /** @type {import("./people.js").Everyone & {timings: import("./fields.js").Field[]}} */
  const { people, seats, timings } = await ask("GET", "people");
  const person = people.find((each) => each.id === id);
  if (!person && id && id !== NEW_BOX) throw new Refused("gone");
  const holder = (/** @type {string} */ colour) =>
    people.find((each) => each.colour === colour && each !== person);
  const spare = [...seats.map(([colour]) => colour), ...Object.keys(start.paints)].find(
    (colour) => !people.some((each) => each.colour === colour),
  );
  const unsaved = await Unsaved.open();
  const draft = {
    id: person?.id ?? "",
    revision: person?.revision ?? "",
    token: formToken(),
    colour: person?.colour ?? spare ?? "none",
    face: person?.face ?? null,
    notes: person?.notes ?? false,
    strength: person?.strength ?? (id === NEW_BOX ? "gentle" : null),
    /** @type {string | null} */
    photo: null,
    /** @type {string | null} */
    recording: null,
  };
  Object.assign(draft, unsaved.kept?.draft);
  const typed = unsaved.kept ?? person;
  /** @type {{cropping: import("./crop.js").Cropping | null}} */
  const unfinished = { cropping: unsaved.kept?.cropping ?? null };
  const status = new Status();
  const name = el("input", {
    name: "name",
    maxlength: 40,
    autocomplete: "off",
    dir: "auto",
    value: typed?.name,
  });
  const controls = timings.map((field) => {
    const own = control(field, words("people.as_everyone"));
    own.set(typed?.input[field.key[0]]);
    return /** @type {const} */ ([field.key[0], own]);
  });
  const input = () =>
    Object.fromEntries(
      controls.map(([key, own]) => [key, own.get()]).filter(([, value]) => value !== null),
    );

  /** @param {Event} event */
  async function save(event) {
    event.preventDefault();
    const error = await status.save(async () => {
      const saved = await withSeats("POST", "people", {
        ...draft,
        name: name.value,
        input: input(),
      });
      if (!saved) return;
      unsaved.drop();
      await ask("POST", "voices/say", { id: `name.${saved.answer}` });
      toast(words("saved"));
      unsaved.leaveFor("people");
    });
    if (error instanceof Refused && error.reason === "conflict") {
      // The parent has now been warned, so a second Save replaces the other change.
      /** @type {{people: Person[]}} */
      const latest = await ask("GET", "people");
      const now = latest.people.find((each) => each.id === draft.id);
      Object.assign(draft, {
        id: now?.id ?? "",
        revision: now?.revision ?? "",
        token: formToken(),
      });
    }
  }

  const remove = () =>
    status.run(async () => {
      const note = words("people.deleting", { name: person?.called ?? "" });
      const deleted = (await withSeats("DELETE", `people/${part(id)}`, undefined, note))?.answer;
      if (!deleted) return;
      unsaved.drop();
      toast(words("deleted", { name: person?.called ?? "" }), deleted, async () => {
        if (await withSeats("POST", `deleted/${deleted}`)) toast(words("brought_back"));
      });
      unsaved.leaveFor("people");
    });

  /** @type {Options} */
  const colours = Object.keys(start.paints).map((colour) => [
    colour,
    words(`colour.${colour}`),
    `pawn:${colour}`,
    holder(colour)?.called,
  ]);
  colours.push(["none", words("people.sits_out"), "left-out"]);
  /** @type {Options} */
  const strengths = Object.entries(STRENGTHS).map(([strength, picture]) => [
    strength,
    label(`box.${strength}`),
    picture,
  ]);
  const displaced = el("p", { role: "status" });
  /** Says beforehand what becomes of whoever has this colour now. */
  function choose(colour = draft.colour) {
    draft.colour = colour;
    const name = colour !== "none" && holder(colour)?.called;
    const moved = person && person.colour !== "none" ? person.colour : spare;
    const text = moved ? "people.moves_to" : "people.gives_way";
    fill(displaced, name && words(text, { name, colour: moved ? words(`colour.${moved}`) : "" }));
    const bare = seats.find(([, who]) => !who)?.[0];
    const joins =
      colour !== "none" && !seats.some(([each, who]) => each === colour || who === person?.id);
    if (joins && bare)
      fill(displaced, words("people.in_place_of", { colour: words(`colour.${bare}`) }));
  }
  choose();
  const form = el(
    "form",
    { onsubmit: save },
    labelled(words("people.name"), name),
    ...face(draft, person, unfinished, () => unsaved.keep()),
    draft.strength &&
      picks(words("people.strength"), strengths, draft.strength, (value) => {
        draft.strength = value;
      }),
    picks(words("people.colour"), colours, draft.colour, choose),
    displaced,
    recording(draft, person, name),
    !draft.strength &&
      switchPart(
        draft,
        controls.map(([, own]) => own.element),
        input,
      ),
    status.element,
    buttons(
      el("button", { class: "main" }, icon("yes"), words("save")),
      person && button(words("delete"), "no", remove),
    ),
  );
  unsaved.watch(form, () => ({ draft, name: name.value, input: input(), ...unfinished }));
  fill(
    main,
    heading(person?.called ?? words(draft.strength ? "people.add_box" : "people.add"), "#people"),
    form,
  );
}

/**
 * Makes the part of the form for the timings. Choosing a mode, or play only, offers progress notes.
 * @param {{notes: boolean}} draft
 * @param {HTMLElement[]} timings
 * @param {() => Record<string, unknown>} input
 */
function switchPart(draft, timings, input) {
  const keep = el("input", { type: "checkbox", checked: draft.notes });
  keep.onchange = () => {
    draft.notes = keep.checked;
  };
  const offer = el("p", { role: "status" });
  const notes = el(
    "div",
    {},
    offer,
    labelled(words("progress.keep"), keep, words("progress.keep_how")),
  );
  const isLearning = () => (input().mode ?? "direct") !== "direct" || input().play_only === true;
  let wasLearning = isLearning();
  for (const timing of timings) {
    timing.addEventListener("change", () => {
      if (isLearning() && !wasLearning && !draft.notes) {
        timing.after(notes);
        fill(offer, words("progress.offer"));
      }
      wasLearning = isLearning();
    });
  }
  return group(words("people.switch"), "switch", notes, ...timings);
}

/**
 * Makes the part of the form for a photo, or an animal in its place.
 * @param {{photo: string | null, face: string | null, strength: string | null}} draft
 * @param {Person | undefined} person
 * @param {{cropping: import("./crop.js").Cropping | null}} unfinished It outlasts a reload.
 * @param {() => void} keep
 */
function face(draft, person, unfinished, keep) {
  const status = new Status();
  const portrait = el("div");
  const remove = button(words("people.no_photo"), "no", () => use(""));
  /** @param {string | null} photo A new upload's id, or "" for none, or null for the saved one. */
  function use(photo) {
    draft.photo = photo;
    let shown = "";
    if (photo) shown = `media:${photo}`;
    else if (photo === null && person?.has_photo) shown = person.picture;
    remove.hidden = !shown;
    fill(portrait, icon(shown || draft.face || (draft.strength ? "box" : "other"), "portrait"));
  }
  use(draft.photo);
  /** @param {import("./crop.js").Cropping} cropping */
  async function cut(cropping) {
    try {
      const square = await crop(cropping);
      if (square) use(await status.upload("picture", square));
    } finally {
      unfinished.cropping = null;
      // If the box is out of reach, the whole photo goes when its page stops.
      await ask("DELETE", `upload/${cropping.medium}`).catch(() => {});
    }
  }
  const { cropping } = unfinished;
  if (cropping) status.bring(() => cut(cropping));
  const choose = filePicker(words("people.photo"), "camera", "picture", ([file]) =>
    status.bring(async () => {
      unfinished.cropping = { medium: await status.upload("photo", file) };
      keep();
      await cut(unfinished.cropping);
    }),
  );
  /** @type {Options} */
  const animals = start.animals.map((animal) => [animal, words(`face.${animal}`), animal]);
  const animal = picks(words("people.animal"), animals, draft.face ?? "", (value) => {
    draft.face = value;
    use("");
  });
  return [
    portrait,
    buttons(choose, remove),
    status.element,
    group(words("people.or_animal"), "cat", animal),
  ];
}

/**
 * Makes the part of the form for hearing the name, and for recording it.
 * @param {{recording: string | null}} draft
 * @param {Person | undefined} person
 * @param {HTMLInputElement} name
 */
function recording(draft, person, name) {
  const status = new Status();
  const player = el("div");
  const warning = el("div");
  const isRenamed = () => Boolean(person) && letters(name.value) !== letters(person?.name ?? "");
  const heard = () => draft.recording ?? (isRenamed() ? "" : person?.recording);
  /** @param {string | null} sound A new upload's id, or "" for none, or null for the saved one. */
  function use(sound) {
    draft.recording = sound;
    fill(
      player,
      heard() && el("audio", { controls: true, src: `/media/${heard()}` }),
      heard() && buttons(button(words("voices.remove"), "no", () => use(""))),
    );
    const saysOldName = sound === null && isRenamed() && person?.recording;
    fill(
      warning,
      saysOldName && el("p", {}, words("people.says_old_name")),
      saysOldName &&
        buttons(button(words("people.keep_recording"), "speech", () => use(saysOldName))),
    );
  }
  use(draft.recording);
  name.addEventListener("input", () => person?.recording && use(draft.recording));
  name.after(warning);
  const hear = button(words("voices.hear"), "speech", () => {
    const isSaved = heard() && heard() === person?.recording;
    const text = name.value || person?.called || "?";
    const wanted = isSaved ? { id: `name.${person?.id}` } : { text, recording: heard() ?? "" };
    return status.run(() => ask("POST", "voices/say", wanted));
  });
  const record = soundButtons(status, async (file) => use(await status.uploadSound(file)));
  return group(
    words("people.saying"),
    "speech",
    el("p", { class: "quiet" }, words("voices.how")),
    buttons(...record, hear),
    player,
    status.element,
  );
}

/**
 * Returns a name without what makes no difference to a recording of it.
 * @param {string} name
 */
function letters(name) {
  return name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}
