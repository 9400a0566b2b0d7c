// The camera: which one watches, what it sees, and one photo in its place.

import { ask, Refused } from "./api.js";
import { keepAwake } from "./awake.js";
import { el, fill } from "./dom.js";
import { film, handedOver, pause, smallJpeg } from "./lens.js";
import { icon } from "./pictures.js";
import { words } from "./start.js";
import { Status } from "./status.js";
import { button, buttons, filePicker, heading, keptFresh, link } from "./widgets.js";

/** @typedef {{installed: boolean, kind: string, game: string, loose: boolean, marked: boolean, refereeing: boolean}} Camera */

const KINDS = { own: "camera", phone: "phone", off: "no" };
const VIEW_MS = 500;

/** @type {import("./main.js").Screen} */
export async function show(main) {
  const [status, photoStatus] = [new Status(), new Status()];
  const [choices, actions, onePhoto] = [buttons(), buttons(), el("div")];
  const video = el("video", { class: "unseen", playsinline: true, "aria-hidden": "true" });
  const view = new LiveView();
  /** @type {(() => void) | null} */
  let stopFilming = null;
  let hasLeft = false;

  const stop = () => {
    stopFilming?.();
    stopFilming = null;
    keepAwake(false);
  };

  /** @param {string} kind */
  const choose = (kind) =>
    status.run(async () => {
      stop();
      if (kind === "phone") {
        stopFilming = await film(video).catch(() => {
          throw new Refused("camera_barred");
        });
        keepAwake(true);
        if (hasLeft) stop();
      }
      await ask("POST", "camera", { kind });
      draw(await ask("GET", "camera"));
    });

  /** @param {Camera} camera */
  function draw(camera) {
    const { installed, kind, game, loose, marked, refereeing } = camera;
    if (!installed) {
      fill(onePhoto, el("p", { class: "fault" }, words("error.camera_not_installed")));
      return;
    }
    if (kind !== "phone") stop();
    fill(
      choices,
      ...Object.entries(KINDS).map(([each, picture]) => {
        // The box may be set to a phone, but this one films only once it has been asked to.
        const isChosen = each === kind && (each !== "phone" || Boolean(stopFilming));
        const text = words(`camera.${each}`);
        const choice = button(text, picture, () => choose(each), isChosen ? "main" : "wide");
        choice.setAttribute("aria-pressed", String(isChosen));
        return choice;
      }),
    );
    view.follow(camera);
    const mark = () =>
      status.run(async () => {
        const { picture } = await look("?bare");
        if (!picture.size) throw new Refused("sight_no_camera");
        handedOver.photo = new File([picture], "board.jpg");
        location.hash = `layout/${game}`;
      });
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
    fill(
      onePhoto,
      el("h2", {}, words(title)),
      el("p", {}, words(marked && refereeing ? how : unable)),
      marked && refereeing && buttons(picker),
      photoStatus.element,
    );
  }

  const leave = () => {
    hasLeft = true;
    stop();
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
    video,
  );
  return keptFresh("camera", (camera) => hasLeft || draw(camera));
}

/** The box's own view, with the spaces drawn on, and in words what it makes of that. */
class LiveView {
  /** @type {Camera | null} */
  camera = null;
  isRunning = false;
  sees = "";
  canvas = el("canvas", {
    hidden: true,
    class: "sight",
    role: "img",
    "aria-label": words("camera.view"),
  });
  verdict = el("div", { class: "row card", role: "status" });
  element = el("div", { hidden: true }, this.verdict, this.canvas);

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
  async refresh({ loose, marked, refereeing }) {
    const { picture, sees, count } = await look("");
    let key = ["clear", "covered", "looking"].includes(sees)
      ? `camera.${sees}`
      : `error.sight_${sees}`;
    if (sees === "no_photo" && marked && !refereeing) key = "camera.not_refereeing";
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
