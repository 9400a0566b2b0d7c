// Pictures for the box's sight, from this phone's camera or from a photo.

import { ask, Refused } from "./api.js";
import { keepAwake } from "./awake.js";
import { el } from "./dom.js";

const LONGEST_SIDE = 1280;
const PAUSE_MS = 250;
const STORED_NAME = "camera";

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

/** This phone as the box's camera. It remembers that it is, so that it can go on after a reload. */
export class Lens {
  /** It has to be in the page, or a phone does not play it. */
  video = el("video", { class: "unseen", playsinline: true, "aria-hidden": "true" });
  /** @type {MediaStreamTrack | null} */
  track = null;
  isClosed = false;

  /** @param {() => void} ended Is called if the filming ends though this screen has not ended it. */
  constructor(ended) {
    this.ended = ended;
  }

  /** What the box knows this phone by. It is empty unless this phone has been chosen. */
  get name() {
    return localStorage.getItem(STORED_NAME) ?? "";
  }

  get isFilming() {
    return this.track?.readyState === "live";
  }

  /** Makes this phone the camera in place of any other. */
  async takeOver() {
    localStorage.removeItem(STORED_NAME);
    await this.open();
    const name = crypto.randomUUID();
    await ask("POST", "camera", { kind: "phone", phone: name }).catch((error) => {
      this.stop();
      throw error;
    });
    localStorage.setItem(STORED_NAME, name);
  }

  /** Opens the back camera, and sends what it sees for as long as the box takes it. */
  async open() {
    if (this.isFilming) return;
    const wanted = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 } };
    const stream = await navigator.mediaDevices.getUserMedia({ video: wanted }).catch(() => {
      throw new Refused("camera_barred");
    });
    this.stop();
    const [track] = stream.getVideoTracks();
    if (this.isClosed) return track.stop();
    this.track = track;
    track.onended = this.ended;
    Object.assign(this.video, { srcObject: stream, muted: true });
    keepAwake(true);
    this.keepSending(track);
  }

  /** @param {MediaStreamTrack} track */
  async keepSending(track) {
    const { video } = this;
    while (track.readyState === "live") {
      const next = pause();
      // A hidden page gets no new pictures, and an old one would pass for a board that is still.
      if (this.name && !document.hidden && !track.muted && video.videoWidth) {
        await this.send(await smallJpeg(video, video.videoWidth, video.videoHeight));
      }
      if (video.paused) video.play().catch(() => {});
      await next;
    }
  }

  /** @param {Blob} picture */
  async send(picture) {
    const { name } = this;
    try {
      await ask("POST", `camera/picture?phone=${name}`, picture, { patience: 5000 });
    } catch (error) {
      if (!(error instanceof Refused && error.reason === "camera_not_phone")) return pause(1000);
      if (name !== this.name) return; // It has been chosen again meanwhile.
      this.giveUp();
      this.ended();
    }
  }

  /** Stops, and does not film again until it is chosen again. */
  giveUp() {
    localStorage.removeItem(STORED_NAME);
    this.stop();
  }

  stop() {
    if (this.track) keepAwake(false);
    this.track?.stop();
    this.track = null;
  }

  /** Stops for good, since its screen has been left. */
  close() {
    this.isClosed = true;
    this.stop();
  }
}
