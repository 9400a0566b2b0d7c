// Chooses a square of a photo, by dragging it or with sliders.

import { el } from "./dom.js";
import { labelled } from "./fields.js";
import { words } from "./start.js";
import { confirmed } from "./widgets.js";

const SIDE = 512;
const MOST_ZOOM = 5;
/** A face is usually above the middle of a photo. */
const USUAL_HEIGHT = 0.35;

/** @typedef {{medium: string, zoom?: number, across?: number, down?: number}} Cropping */

/**
 * Asks for a square of an uploaded photo. Returns it as a picture, or null if that is cancelled.
 * @param {Cropping} cropping The sliders begin as it says, and it follows them.
 * @returns {Promise<Blob | null>}
 */
export async function crop(cropping) {
  const photo = new Image();
  photo.src = `/media/${cropping.medium}`;
  await photo.decode();
  const canvas = el("canvas", {
    width: SIDE,
    height: SIDE,
    role: "img",
    "aria-label": words("crop.picture"),
  });
  const slider = (
    /** @type {number} */ min,
    /** @type {number} */ max,
    /** @type {number} */ value,
  ) => el("input", { type: "range", min, max, step: "any", value, oninput: draw });
  const zoom = slider(1, MOST_ZOOM, cropping.zoom ?? 1);
  const across = slider(0, 1, cropping.across ?? 0.5);
  const down = slider(0, 1, cropping.down ?? USUAL_HEIGHT);
  const side = () => Math.min(photo.width, photo.height) / zoom.valueAsNumber;

  function draw() {
    cropping.zoom = zoom.valueAsNumber;
    cropping.across = across.valueAsNumber;
    cropping.down = down.valueAsNumber;
    const x = (photo.width - side()) * across.valueAsNumber;
    const y = (photo.height - side()) * down.valueAsNumber;
    canvas.getContext("2d")?.drawImage(photo, x, y, side(), side(), 0, 0, SIDE, SIDE);
  }

  let last = [0, 0];
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    last = [event.clientX, event.clientY];
  };
  canvas.onpointermove = (event) => {
    if (!canvas.hasPointerCapture(event.pointerId)) return;
    const scale = side() / canvas.clientWidth;
    across.valueAsNumber += ((last[0] - event.clientX) * scale) / Math.max(1, photo.width - side());
    down.valueAsNumber += ((last[1] - event.clientY) * scale) / Math.max(1, photo.height - side());
    last = [event.clientX, event.clientY];
    draw();
  };
  draw();
  const moving = el(
    "details",
    {},
    el("summary", {}, words("crop.move")),
    labelled(words("crop.across"), across),
    labelled(words("crop.down"), down),
  );
  const agreed = await confirmed(
    words("crop.title"),
    words("crop.use"),
    canvas,
    labelled(words("crop.zoom"), zoom),
    moving,
  );
  return agreed ? new Promise((resolve) => canvas.toBlob(resolve)) : null;
}
