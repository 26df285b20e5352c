// Asking the kernel for something, and saying so when it does not answer. The other half is views/answering.py.

import { make } from "./dom.js";

const KERNEL_PATIENCE_MS = 4000;
const NO_ANSWER =
  "The kernel has not answered. It may be busy: wait, or interrupt it. If it was restarted, run this cell again.";

export class KernelLink {
  /** All views of a widget hear all its messages, so each has a name. */
  view = Math.random().toString(36).slice(2);
  /** Empty, unless a request is overdue. */
  notice = Object.assign(make("div", "unanswered"), { role: "status" });
  /** @type {Map<string, (reply: {value: any, error: string | null}) => void>} */
  #waiting = new Map();
  /** @type {[string, Function][]} */
  #listeners = [];
  #asked = 0;
  #timer = 0;
  #model;

  /** @param {any} model */
  constructor(model) {
    this.#model = model;
    this.on("msg:custom", (/** @type {any} */ message) => {
      if (message.type !== "done" || !this.#waiting.has(message.id)) return;
      this.#waiting.get(message.id)?.(message);
      // Requests are answered in order, so any before this one were lost.
      for (const [id, settle] of this.#waiting) {
        this.#waiting.delete(id);
        if (id === message.id) break;
        settle({ value: null, error: "The kernel missed a request. Try it again." });
      }
      this.notice.textContent = "";
      this.#startClock();
    });
  }

  /** Listens to the model until `destroy`. @param {string} event @param {Function} listener */
  on(event, listener) {
    this.#model.on(event, listener);
    this.#listeners.push([event, listener]);
  }

  /** Settles with the kernel's answer or its error. @param {object} request @returns {Promise<any>} */
  ask(request) {
    const id = `${this.view}-${this.#asked++}`;
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, ({ value, error }) => (error ? reject(new Error(error)) : resolve(value)));
      if (this.#waiting.size === 1) this.#startClock();
      try {
        this.#model.send({ ...request, id, view: this.view });
      } catch {
        this.notice.textContent = NO_ANSWER; // the connection is closed
      }
    });
  }

  destroy() {
    clearTimeout(this.#timer);
    for (const [event, listener] of this.#listeners) this.#model.off(event, listener);
  }

  #startClock() {
    clearTimeout(this.#timer);
    if (this.#waiting.size) this.#timer = setTimeout(() => (this.notice.textContent = NO_ANSWER), KERNEL_PATIENCE_MS);
  }
}
