// Requests to the box.

/** The name of the browser's store for the pictures and sounds of forms that are not saved. */
export const UNSAVED_MEDIA = "unsaved";

/** The box has refused a request, or cannot be reached. The reason is the key of a text. */
export class Refused extends Error {
  /**
   * @param {string} reason
   * @param {{detail?: string, values?: Record<string, string | number>, field?: string}} more
   * The box's own account, in English; the values for the text; the name of the control to blame.
   */
  constructor(reason, { detail = "", values = {}, field = "" } = {}) {
    super(reason);
    this.reason = reason;
    this.detail = detail;
    this.values = values;
    this.field = field;
  }
}

/**
 * Sends a request and returns its answer. A file goes as it is, and anything else as JSON.
 * It does not use fetch, which cannot tell of an upload's progress.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {{progress?: (share: number) => void, patience?: number}} [more] Patience is in ms.
 * @returns {Promise<any>}
 */
export function ask(method, path, body, { progress, patience = 0 } = {}) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open(method, `/api/${path}`);
    request.responseType = "json";
    if (progress) request.upload.onprogress = (event) => progress(event.loaded / event.total);
    request.timeout = patience;
    request.onerror = request.ontimeout = () => reject(new Refused("offline"));
    request.onload = () => {
      if (request.status === 401) leave();
      else if (request.status < 400) resolve(request.response);
      else reject(new Refused(request.response?.error ?? "refused", request.response ?? {}));
    };
    request.send(body instanceof Blob || body === undefined ? body : JSON.stringify(body));
  });
}

/** Goes to the pairing screen. A device that is shut out keeps nothing of the family's. */
async function leave() {
  dispatchEvent(new Event("unpaired"));
  localStorage.clear();
  await caches.delete(UNSAVED_MEDIA).catch(() => {});
  location.replace("/");
}

/** Makes a text safe to be one part of an address. */
export const part = encodeURIComponent;
