// Keeps the screen from going to sleep while it shows the table.

/** @type {Promise<WakeLockSentinel | void> | undefined} */
let lock;
let isWanted = false;

/** @param {boolean} on */
export function keepAwake(on) {
  isWanted = on;
  if (on) take();
  else lock?.then((held) => held?.release());
}

function take() {
  if (!isWanted || lock) return;
  const lost = () => {
    lock = undefined;
    if (!document.hidden) take();
  };
  const refused = () => {
    lock = undefined;
  };
  // A device that is saving its battery refuses, and an older one has no such lock.
  lock = navigator.wakeLock?.request("screen").then((held) => {
    held.onrelease = lost;
    return held;
  }, refused);
}

// A hidden page loses its lock, and Safari may give one only after a touch.
document.addEventListener("visibilitychange", take);
document.addEventListener("pointerup", take);
