// Makes a photo small before it is sent, which spares the Wi-Fi and the box's memory.

import { el } from "./dom.js";
import { start } from "./start.js";

const SMALL_BYTES = 200_000;
const QUALITY = 0.92;

/**
 * Returns a small, upright copy of a photo. If the browser cannot make one, the box will.
 * @param {Blob} photo
 * @returns {Promise<Blob>}
 */
export async function shrunk(photo) {
  if (photo.size < SMALL_BYTES || !(photo instanceof File)) return photo;
  try {
    // A browser that does not know this option would not turn the photo upright, and refuses.
    const whole = await createImageBitmap(photo, { imageOrientation: "from-image" });
    const small = await copy(whole).finally(() => whole.close());
    return small && small.size < photo.size ? new File([small], photo.name) : photo;
  } catch {
    return photo;
  }
}

/**
 * Returns the picture as a JPEG, or as a PNG if it has clear parts. Null if there is no gain.
 * @param {ImageBitmap} whole
 * @returns {Promise<Blob | null>}
 */
async function copy(whole) {
  const scale = start.photo_side / Math.max(whole.width, whole.height);
  const [width, height] = [whole.width, whole.height].map((side) => Math.ceil(side * scale));
  if (scale >= 1) return null;
  const canvas = el("canvas", { width, height });
  const pen = canvas.getContext("2d");
  if (!pen) return null;
  pen.imageSmoothingQuality = "high";
  pen.drawImage(whole, 0, 0, width, height);
  const alphas = pen.getImageData(0, 0, width, height).data.filter((_, nth) => nth % 4 === 3);
  // A phone that is short of memory draws nothing, and does not say so.
  if (!alphas.some(Boolean)) return null;
  const kind = alphas.every((alpha) => alpha === 255) ? "image/jpeg" : "image/png";
  return new Promise((resolve) => canvas.toBlob(resolve, kind, QUALITY));
}
