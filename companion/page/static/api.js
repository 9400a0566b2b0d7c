// Requests to the box.

/** The box has refused a request, or cannot be reached. The reason is the key of a text. */
export class Refused extends Error {
  /**
   * @param {string} reason
   * @param {string} detail
   */
  constructor(reason, detail = "") {
    super(reason);
    this.reason = reason;
    this.detail = detail;
  }
}

/**
 * Sends a request and returns its answer. A file goes as it is, and anything else as JSON.
 * It does not use fetch, which cannot tell of an upload's progress.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {(share: number) => void} [progress]
 * @returns {Promise<any>}
 */
export function ask(method, path, body, progress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open(method, `/api/${path}`);
    request.responseType = "json";
    if (progress) request.upload.onprogress = (event) => progress(event.loaded / event.total);
    request.onerror = () => reject(new Refused("offline"));
    request.onload = () => {
      if (request.status === 401) location.replace("/");
      else if (request.status < 400) resolve(request.response);
      else reject(new Refused(request.response?.error ?? "refused", request.response?.detail));
    };
    request.send(body instanceof Blob || body === undefined ? body : JSON.stringify(body));
  });
}

/** Makes a text safe to be one part of an address. */
export const part = encodeURIComponent;
