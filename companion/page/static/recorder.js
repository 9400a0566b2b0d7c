// Getting a sound: from the microphone, with one button, or from a file.

import { Refused } from "./api.js";
import { el, fill } from "./dom.js";
import { icon } from "./pictures.js";
import { start, words } from "./start.js";
import { filePicker } from "./widgets.js";

/** Saving the form or leaving it ends a recording, as does starting another. */
const ENDINGS = ["hurry", "leaving", "recording"];

/**
 * Makes the button that records, and the file picker that goes with it.
 * @param {import("./status.js").Status} status
 * @param {(sound: File) => Promise<unknown>} use
 * @param {string} about What the sound is for. With it, the buttons show only their pictures.
 */
export function soundButtons(status, use, about = "") {
  const small = Boolean(about);
  const named = (/** @type {string} */ key) => (small ? `${words(key)}: ${about}` : words(key));
  const button = el("button", { type: "button", class: small && "small" });
  const show = (/** @type {boolean} */ isOn) => {
    button.classList.toggle("recording", isOn);
    const name = named(isOn ? "voices.stop" : "voices.record");
    const picture = isOn ? el("span", { class: "icon stop" }) : icon("microphone");
    fill(button, picture, el("span", { class: small && "unseen" }, name));
  };
  let isWanted = false;
  button.onclick = () => {
    dispatchEvent(new Event("recording"));
    if (isWanted) return;
    isWanted = true;
    status.bring(async () => {
      const sound = await recorded(() => show(true)).finally(() => {
        isWanted = false;
        show(false);
      });
      if (sound) await use(sound);
    });
  };
  show(false);
  const picked = (/** @type {File[]} */ [file]) => status.bring(() => use(file));
  return [button, filePicker(named("voices.pick"), "music", "sound", picked, { small })];
}

/**
 * Records until it is ended, or until the box would play no more of it.
 * @param {() => void} begun
 * @returns {Promise<File | null>} Null if it was ended before the microphone was open.
 */
async function recorded(begun) {
  let end = () => {};
  const ended = new Promise((resolve) => {
    end = () => resolve(null);
  });
  for (const name of ENDINGS) addEventListener(name, end);
  const opening = microphone();
  try {
    const recorder = await Promise.race([opening, ended]);
    if (!recorder) return null;
    /** @type {Promise<Blob>} */
    const sound = new Promise((resolve) => {
      recorder.ondataavailable = (/** @type {BlobEvent} */ event) => resolve(event.data);
    });
    recorder.onstart = begun;
    recorder.start();
    setTimeout(end, start.most.sound_seconds * 1000);
    await Promise.race([ended, sound]);
    if (recorder.state !== "inactive") recorder.stop();
    return new File([await sound], "recording");
  } finally {
    for (const name of ENDINGS) removeEventListener(name, end);
    opening.then(release, () => {});
  }
}

async function microphone() {
  try {
    return new MediaRecorder(await navigator.mediaDevices.getUserMedia({ audio: true }));
  } catch {
    throw new Refused("no_microphone");
  }
}

/** @param {MediaRecorder} recorder */
function release(recorder) {
  for (const track of recorder.stream.getTracks()) track.stop();
}
