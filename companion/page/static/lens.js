// Pictures for the box's sight, from this phone's camera or from a photo.

import { ask } from "./api.js";
import { el } from "./dom.js";

const LONGEST_SIDE = 1280;
const PAUSE_MS = 250;

/**
 * A picture that one screen has taken for the next to use.
 * @type {{photo: File | null}}
 */
export const handedOver = { photo: null };

/**
 * Makes a JPEG that is small enough to send, and has none of a photo's details of time and place.
 * @param {CanvasImageSource} source
 * @param {number} width
 * @param {number} height
 * @returns {Promise<Blob>}
 */
export function smallJpeg(source, width, height) {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(width, height));
  const size = { width: Math.round(width * scale), height: Math.round(height * scale) };
  const canvas = el("canvas", size);
  canvas.getContext("2d")?.drawImage(source, 0, 0, size.width, size.height);
  return new Promise((done) =>
    canvas.toBlob((blob) => done(blob ?? new Blob()), "image/jpeg", 0.8),
  );
}

/** @param {number} ms */
export function pause(ms = PAUSE_MS) {
  return new Promise((done) => setTimeout(done, ms));
}

/**
 * Sends what this phone's back camera sees, until the function that is returned is called.
 * @param {HTMLVideoElement} video It has to be in the page, or a phone does not play it.
 */
export async function film(video) {
  const wanted = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 } };
  const stream = await navigator.mediaDevices.getUserMedia({ video: wanted });
  const [track] = stream.getVideoTracks();
  Object.assign(video, { srcObject: stream, muted: true });
  const send = async () => {
    while (track.readyState === "live") {
      const next = pause();
      // A hidden page gets no new pictures, and an old one would pass for a board that is still.
      if (!document.hidden && !track.muted && video.videoWidth) {
        const picture = await smallJpeg(video, video.videoWidth, video.videoHeight);
        await ask("POST", "camera/picture", picture, { patience: 5000 }).catch(() => pause(1000));
      }
      if (video.paused) video.play().catch(() => {});
      await next;
    }
  };
  send();
  return () => track.stop();
}
