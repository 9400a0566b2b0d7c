// The editor in which a family marks its own board on a photo, by the steps that its game gives.

import { ask, part, Refused } from "./api.js";
import { el, fill, useStyles } from "./dom.js";
import { Easel } from "./easel.js";
import { handedOver, smallJpeg } from "./lens.js";
import { Marks } from "./marks.js";
import { icon } from "./pictures.js";
import { words } from "./start.js";
import { Status } from "./status.js";
import { Unsaved } from "./unsaved.js";
import {
  button,
  buttons,
  confirmed,
  filePicker,
  heading,
  pictureButton,
  toast,
} from "./widgets.js";

const ZOOM_STEP = 1.6;

/** @type {import("./main.js").Screen} */
export async function show(main, game) {
  const path = `layouts/${part(game)}`;
  /**
   * @type {{
   *   steps: import("./marks.js").Step[], needs_photo: boolean, is_in_use: boolean,
   *   saved: import("./marks.js").Sheet | null,
   * }}
   */
  const marking = await ask("GET", `layouts?open=${part(game)}`);
  // The camera's own screen shows whether it finds the board, and there a phone films again.
  const afterSaving = handedOver.photo ? "camera" : "table";
  await useStyles("editor");
  const unsaved = await Unsaved.open();
  const marks = new Marks(
    marking.steps,
    unsaved.kept?.sheet ?? marking.saved,
    unsaved.kept?.history,
  );
  const easel = new Easel(marks);
  const [status, uploading] = [new Status(), new Status()];
  const tools = toolbar(marks, easel);
  const steps = el("div", { class: "steps", role: "group", "aria-label": words("layout.steps") });
  const instruction = el("p", { class: "instruction", role: "status" });
  const work = el("div", { class: "editor" }, steps, instruction, easel.element, tools.element);
  const chips = marks.steps.map((_, nth) =>
    el("button", { type: "button", onclick: () => marks.goTo(nth) }),
  );
  fill(steps, ...chips);

  marks.changed = () => {
    const { isEmpty } = marks;
    work.hidden = marking.needs_photo && !marks.sheet.photo && isEmpty;
    clear.hidden = isEmpty;
    for (const [nth, step] of marks.steps.entries()) showStep(chips[nth], game, marks, step);
    fill(instruction, whatToDo(game, marks));
    tools.update();
    easel.draw();
  };

  const usePhoto = (/** @type {File} */ file) =>
    uploading.bring(async () => {
      const medium = await uploading.upload("photo", file);
      const image = el("img", { src: `/media/${medium}` });
      await image.decode();
      const wantsATrack = marking.steps[0].joined === "all" && marks.isEmpty;
      const spaces = wantsATrack ? await findSpaces(image) : [];
      marks.usePhoto(medium, image.naturalHeight / image.naturalWidth);
      if (spaces.length) marks.propose(spaces);
      work.scrollIntoView();
    });
  const choose = filePicker(words("layout.photo"), "camera", "picture", ([file]) => usePhoto(file));
  const leave = (/** @type {string} */ screen) => {
    toast(words("saved"));
    unsaved.leaveFor(screen);
  };
  const save = async () => {
    const error = await status.save(async () => {
      const { current, lacksStart, wasProposed, ...marked } = marks.sheet;
      if (!(await useBoard(path, marked))) return;
      unsaved.drop();
      leave(afterSaving);
    });
    if (error instanceof Refused) showMistake(error, marks, easel);
  };
  const standIn = () =>
    status.run(async () => {
      if (await useBoard(path, null)) leave("settings");
    });
  const clear = button(words("layout.clear"), "new", async () => {
    if (await confirmed(`${words("layout.clear")}?`, words("yes"))) marks.clear();
  });
  const form = el(
    "div",
    {},
    el("p", {}, words(`${game}.how`)),
    buttons(choose),
    uploading.element,
    work,
    status.element,
    buttons(
      button(words("layout.save"), "yes", save, "main"),
      clear,
      marking.is_in_use && button(words("layout.stand_in"), "box", standIn),
    ),
  );
  unsaved.watch(form, () => ({ sheet: marks.sheet, history: marks.history }));
  fill(main, heading(words("layout.title"), "#settings"), form);
  marks.changed();
  if (handedOver.photo) {
    marks.clear();
    usePhoto(handedOver.photo);
    handedOver.photo = null;
  }
}

/**
 * Has the box use a board. If the game under way does not fit it, the parent is asked first.
 * @param {string} path
 * @param {unknown} marked Null for the box's own board.
 * @returns {Promise<boolean>} False if the parent would rather go on with the game.
 */
async function useBoard(path, marked) {
  try {
    await ask("POST", path, marked);
  } catch (error) {
    if (!(error instanceof Refused && error.reason === "mid_game")) throw error;
    const why = el("p", {}, `${words("layout.no_fit")} ${words("people.now_ends_it")}`);
    if (!(await confirmed(words("people.mid_game"), words("layout.end_game"), why))) return false;
    await ask("POST", `${path}?when=now`, marked);
  }
  return true;
}

/**
 * Asks which spaces the box finds on a photo. If it cannot help, they are marked by hand.
 * @param {HTMLImageElement} image
 * @returns {Promise<number[][]>}
 */
async function findSpaces(image) {
  const picture = await smallJpeg(image, image.naturalWidth, image.naturalHeight);
  return ask("POST", "camera/spaces", picture, { patience: 30000 }).catch(() => []);
}

/**
 * @param {HTMLElement} chip
 * @param {string} game
 * @param {Marks} marks
 * @param {import("./marks.js").Step} step
 */
function showStep(chip, game, marks, step) {
  const { length } = marks.of(step);
  const count = step.least === step.most ? `${length}/${step.most}` : `${length}`;
  const name = `${words(`${game}.${step.id}`)} ${words("layout.marked", { count })}`;
  fill(chip, icon(step.picture), count);
  chip.setAttribute("aria-label", name);
  chip.setAttribute("aria-pressed", String(step === marks.step));
  chip.classList.toggle("finished", marks.isFinished(step));
}

/**
 * @param {string} game
 * @param {Marks} marks
 */
function whatToDo(game, { step, steps, chosen, isInserting, sheet }) {
  if (sheet.lacksStart) return words("camera.proposed");
  if (isInserting) return words("layout.inserting");
  if (chosen) return words("layout.chosen");
  if (sheet.wasProposed && step === steps[0]) return words("camera.mend");
  return step ? words(`${game}.${step.id}`) : words("layout.done");
}

/**
 * Makes the buttons under the photo. They keep their places, and are dimmed while of no use.
 * @param {Marks} marks
 * @param {Easel} easel
 */
function toolbar(marks, easel) {
  const zoom = (/** @type {number} */ factor) => () => easel.zoomBy(factor, marks.chosen?.at);
  const undo = button(words("undo"), "undo", () => marks.undo());
  const next = button(words("layout.next"), "play", () => marks.goTo(marks.sheet.current + 1));
  const remove = button(words("layout.remove"), "no", () => marks.removeChosen());
  const insert = button(words("layout.insert"), "new", () => marks.choose(marks.chosen, true));
  const closer = pictureButton(words("layout.closer"), "zoom-in", zoom(ZOOM_STEP));
  const further = pictureButton(words("layout.further"), "zoom-out", zoom(1 / ZOOM_STEP));
  const isOrdered = (/** @type {import("./marks.js").Step} */ step) =>
    step.joined === "all" && step.most > step.least;
  insert.hidden = !marks.steps.some(isOrdered);
  const update = () => {
    const { step, chosen } = marks;
    undo.disabled = !marks.history.length;
    next.disabled = !(step && marks.isFinished(step));
    remove.disabled = !chosen;
    insert.disabled = !(chosen && isOrdered(chosen.step));
  };
  const rows = [buttons(undo, further, closer, next), buttons(remove, insert)];
  return { element: el("div", { class: "tools" }, ...rows), update };
}

/**
 * Goes to the step that the box has refused, and rings the mark that it names.
 * @param {Refused} error
 * @param {Marks} marks
 * @param {Easel} easel
 */
function showMistake({ values }, marks, easel) {
  const number = marks.steps.findIndex(({ id }) => id === values.step);
  if (number < 0) return;
  marks.goTo(number);
  if (values.x === undefined) return;
  const [step, at] = [marks.steps[number], [Number(values.x), Number(values.y)]];
  marks.choose({ step, at });
  easel.zoomBy(1, at);
}
