// Marking a family's own board on its photo, by the steps that its game gives.

import { ask, part, Refused } from "./api.js";
import { el, fill } from "./dom.js";
import { Marks } from "./marks.js";
import { icon } from "./pictures.js";
import { words } from "./start.js";
import { Status } from "./status.js";
import { button, buttons, filePicker, heading, toast } from "./widgets.js";

/** @type {import("./main.js").Screen} */
export async function show(main, game) {
  /** @type {{name: string, steps: import("./marks.js").Step[], needs_photo: boolean} | undefined} */
  const marking = (await ask("GET", "layouts"))[game];
  if (!marking) throw new Refused("gone");
  const status = new Status();
  const instruction = el("div", { class: "row card instruction", role: "status" });
  const marks = new Marks(marking.steps, changed);
  const next = button(words("layout.next"), "play", () => marks.next());
  const undo = button(words("layout.undo"), "undo", () => marks.undo());
  const work = el(
    "div",
    { hidden: marking.needs_photo },
    instruction,
    marks.element,
    el("p", { class: "quiet" }, words("layout.drag")),
    buttons(undo, next),
  );
  let photo = "";

  /** Shows what to mark next, and whether the step may end. */
  function changed() {
    const { step, count } = marks;
    const text = step ? words(`${game}.${step.id}`) : words("layout.done");
    fill(
      instruction,
      icon(step?.picture ?? "yes"),
      el(
        "span",
        { class: "grow" },
        el("strong", {}, text),
        step && el("small", {}, words("layout.marked", { count })),
      ),
    );
    next.hidden = !step || count < step.least;
  }

  const choose = filePicker(words("layout.photo"), "camera", "picture", ([file]) =>
    status.run(async () => {
      const medium = await status.upload("photo", file);
      await marks.use(`/media/${medium}`);
      photo = medium;
      work.hidden = false;
      instruction.scrollIntoView();
    }),
  );
  const save = () =>
    status.run(async () => {
      await ask("POST", `layouts/${part(game)}`, { ...marks.result(), photo });
      toast(words("saved"));
      location.hash = "table";
    });
  changed();
  fill(
    main,
    heading(words("layout.title"), "#settings"),
    el("p", {}, words(`${game}.how`)),
    buttons(choose),
    work,
    status.element,
    buttons(button(words("layout.save"), "yes", save, "main")),
  );
}
