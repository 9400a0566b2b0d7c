// The camera: which one watches, what it sees, and one photo in its place.

import { ask, Refused } from "./api.js";
import { el, fill } from "./dom.js";
import { handedOver, Lens, pause, smallJpeg } from "./lens.js";
import { icon } from "./pictures.js";
import { words } from "./start.js";
import { Status } from "./status.js";
import { button, buttons, confirmed, filePicker, heading, keptFresh, link } from "./widgets.js";

/** @typedef {{installed: boolean, kind: string, phone: string, game: string, loose: boolean, marked: boolean, refereeing: boolean}} Camera */

const KINDS = { own: "camera", phone: "phone", off: "no" };
const VIEW_MS = 500;

/** @type {import("./main.js").Screen} */
export async function show(main) {
  const [status, photoStatus] = [new Status(), new Status()];
  const [choices, actions, onePhoto] = [buttons(), buttons(), el("div")];
  const lens = new Lens(() => redraw().catch(() => {}));
  const view = new LiveView(lens);
  const redraw = async () => draw(await ask("GET", "camera"));

  /** @param {string} kind */
  const choose = (kind) =>
    status.run(async () => {
      if (kind === "phone") await lens.takeOver();
      else await ask("POST", "camera", { kind });
      view.isAskedFor = true;
      await redraw();
    });

  /**
   * Films again, unasked, if this phone is still the camera. A box that has restarted names none.
   * @param {Camera} camera
   */
  const carryOn = ({ kind, phone }) => {
    if (!lens.name) return;
    if (kind !== "phone" || (phone && phone !== lens.name)) lens.giveUp();
    else if (!lens.isFilming) status.run(() => lens.open().then(redraw));
  };

  /** @param {Camera} camera */
  function draw(camera) {
    const { installed, kind, game, loose, marked, refereeing } = camera;
    if (lens.isClosed) return;
    if (!installed) {
      fill(onePhoto, el("p", { class: "fault" }, words("error.camera_not_installed")));
      return;
    }
    carryOn(camera);
    fill(
      choices,
      ...Object.entries(KINDS).map(([each, picture]) => {
        // The box may be set to a phone, but this one films only if it is the one that was chosen.
        const isChosen = each === kind && (each !== "phone" || lens.isFilming);
        const text = words(`camera.${each}`);
        const choice = button(text, picture, () => choose(each), isChosen ? "main" : "wide");
        choice.setAttribute("aria-pressed", String(isChosen));
        return choice;
      }),
    );
    view.follow(camera);
    const mark = async () => {
      const warning = el("p", {}, words("camera.again_how"));
      if (marked && !(await confirmed(words("camera.again"), words("yes"), warning))) return;
      status.run(async () => {
        const { picture } = await look("?bare");
        if (!picture.size) throw new Refused("sight_no_camera");
        handedOver.photo = new File([picture], "board.jpg");
        location.hash = `layout/${game}`;
      });
    };
    fill(
      actions,
      kind !== "off" &&
        !loose &&
        button(words("camera.take_board"), "camera", mark, marked ? "" : "main"),
      kind === "off" && !marked && link(words("layout.title"), "teach", `#layout/${game}`),
    );
    const [title, how, take] = loose
      ? ["camera.tiles_title", "camera.tiles_how", "camera.tiles_photo"]
      : ["camera.one_photo", "camera.one_photo_how", "camera.take_photo"];
    const picker = filePicker(words(take), loose ? "camera" : "fix", "picture", ([file]) =>
      photoStatus.run(() => putRight(file)),
    );
    const unable = marked ? "camera.not_refereeing" : "error.sight_no_photo";
    onePhoto.hidden = !marked && kind !== "off"; // The view says what is missing.
    fill(
      onePhoto,
      el("h2", {}, words(title)),
      el("p", {}, words(marked && refereeing ? how : unable)),
      marked && refereeing && buttons(picker),
      photoStatus.element,
    );
  }

  const leave = () => {
    lens.close();
    view.camera = null;
  };
  addEventListener("leaving", leave, { once: true });
  fill(
    main,
    heading(words("camera.title"), "#settings"),
    el("p", {}, words("camera.how")),
    choices,
    status.element,
    view.element,
    actions,
    onePhoto,
    lens.video,
  );
  return keptFresh("camera", draw);
}

/** The box's own view, with the spaces drawn on, and in words what it makes of that. */
class LiveView {
  /** @type {Camera | null} */
  camera = null;
  isRunning = false;
  /** Whether a camera has just been chosen, so that its first picture is to be scrolled to. */
  isAskedFor = false;
  sees = "";
  canvas = el("canvas", {
    hidden: true,
    class: "sight",
    role: "img",
    "aria-label": words("camera.view"),
  });
  verdict = el("div", { class: "row card", role: "status" });
  element = el("div", { hidden: true }, this.verdict, this.canvas);

  /** @param {Lens} lens */
  constructor(lens) {
    this.lens = lens;
  }

  /** @param {Camera} camera */
  async follow(camera) {
    this.camera = camera;
    this.element.hidden = camera.kind === "off";
    if (this.isRunning) return;
    this.isRunning = true;
    while (this.camera && this.camera.kind !== "off") {
      const next = pause(VIEW_MS);
      if (!document.hidden) await this.refresh(this.camera).catch(() => {});
      await next;
    }
    this.isRunning = false;
  }

  /** @param {Camera} camera */
  async refresh({ kind, loose, marked, refereeing }) {
    const { picture, sees, count } = await look("");
    let key = ["clear", "covered", "looking"].includes(sees)
      ? `camera.${sees}`
      : `error.sight_${sees}`;
    if (sees === "no_photo" && marked && !refereeing) key = "camera.not_refereeing";
    if (sees === "no_camera" && kind === "phone") {
      key = this.lens.isFilming ? "camera.looking" : "camera.no_phone";
    }
    if (sees === "clear" && loose) key = "camera.tiles_clear";
    const text = words(key, { count });
    if (text !== this.sees) fill(this.verdict, icon(sees === "clear" ? "yes" : "try"), text);
    this.sees = text;
    this.canvas.hidden = !picture.size;
    if (!picture.size) return;
    const image = await createImageBitmap(picture);
    Object.assign(this.canvas, { width: image.width, height: image.height });
    this.canvas.getContext("2d")?.drawImage(image, 0, 0);
    image.close();
    if (this.isAskedFor) this.element.scrollIntoView();
    this.isAskedFor = false;
  }
}

/** @param {string} query */
async function look(query) {
  const response = await fetch(`/api/camera/view${query}`).catch(() => null);
  if (!response?.ok) throw new Refused("offline");
  const [sees, count] = ["Sight", "Counted"].map((name) => response.headers.get(name) ?? "");
  return { picture: await response.blob(), sees, count };
}

/**
 * Sends a photo of the game, and goes to where the box shows what it has made of it.
 * @param {File} file
 */
async function putRight(file) {
  const image = await createImageBitmap(file).catch(() => {
    throw new Refused("sight_broken");
  });
  await ask("POST", "camera/photo", await smallJpeg(image, image.width, image.height));
  location.hash = "table";
}
