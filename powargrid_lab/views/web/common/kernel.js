// Every widget's link to the kernel: asking it for something, and saying so when it is silent or has gone.
// The other half is views/widgets/base.py.

import { make } from "./dom.js";

/**
 * @typedef {{connect?: (listener: () => void) => void, disconnect?: (listener: () => void) => void}} Signal
 *
 * @typedef {{el: HTMLElement, remove: () => void}} WidgetView
 * @typedef {{kernel?: {disposed?: Signal}, get_model: (id: string) => Promise<unknown>,
 *   create_view: (model: unknown) => Promise<WidgetView>}} WidgetManager
 *
 * @typedef {object} Model What anywidget gives a widget.
 * @property {(trait: string) => any} get
 * @property {(event: string, listener: Function) => void} on
 * @property {(event: string, listener: Function) => void} off
 * @property {(message: object) => void} send
 * @property {WidgetManager} [widget_manager]
 *
 * @typedef {{type: string, id: string, value: unknown, error: string | null}} Reply
 */

const KERNEL_PATIENCE_MS = 4000;
const NO_ANSWER =
  "The kernel has not answered. It may be busy: wait, or interrupt it. If it was restarted, run this cell again.";
const KERNEL_GONE =
  "The kernel was restarted or stopped. To use this again, run this cell again, after those above it.";

export class KernelLink {
  /** All views of a widget hear all its messages, so each has a name. */
  view = Math.random().toString(36).slice(2);
  /** Goes first in the widget's root. Empty, unless a request is overdue or the kernel has gone. */
  notice = Object.assign(make("div", "unanswered"), { role: "status" });
  /** The serial number of the latest request. */
  asked = 0;
  /** @type {Map<string, (reply: {value: unknown, error: string | null}) => void>} */
  #waiting = new Map();
  /** @type {(() => void)[]} */
  #cleanUps = [];
  #gone = false;
  #timer = 0;
  #model;

  /** @param {Model} model */
  constructor(model) {
    this.#model = model;
    this.on("msg:custom", (/** @type {Reply} */ message) => {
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
    this.#watchForTheEnd();
  }

  /** Listens to the model until `destroy`. @param {string} event @param {Function} listener */
  on(event, listener) {
    this.#model.on(event, listener);
    this.#cleanUps.push(() => this.#model.off(event, listener));
  }

  /** Settles with the kernel's answer or its error; never, if the kernel has gone.
   * @param {object} request @returns {Promise<any>} */
  ask(request) {
    const serial = ++this.asked;
    const id = `${this.view}-${serial}`;
    return new Promise((resolve, reject) => {
      if (this.#gone) return;
      this.#waiting.set(id, ({ value, error }) => (error ? reject(new Error(error)) : resolve(value)));
      if (this.#waiting.size === 1) this.#startClock();
      try {
        this.#model.send({ ...request, id, serial, view: this.view });
      } catch {
        this.#stop(); // the connection is closed
      }
    });
  }

  destroy() {
    clearTimeout(this.#timer);
    for (const cleanUp of this.#cleanUps) cleanUp();
  }

  #startClock() {
    clearTimeout(this.#timer);
    if (this.#waiting.size) this.#timer = setTimeout(() => (this.notice.textContent = NO_ANSWER), KERNEL_PATIENCE_MS);
  }

  /** Where a front end gives none of these signs, a request that goes unanswered is the only one. */
  #watchForTheEnd() {
    const stop = () => this.#stop();
    // ipywidgets tells of a restart, and marks the views of a widget that it has rebuilt without a kernel.
    this.on("comm_live_update", stop);
    setTimeout(() => this.notice.closest(".jupyter-widgets-disconnected") && stop());
    // That the kernel was shut down or exchanged, only JupyterLab's connection to it tells.
    const ended = this.#model.widget_manager?.kernel?.disposed;
    ended?.connect?.(stop);
    this.#cleanUps.push(() => ended?.disconnect?.(stop));
  }

  /** Greys the widget and turns its controls off. What was typed in it can still be copied. */
  #stop() {
    this.#gone = true;
    clearTimeout(this.#timer);
    this.notice.textContent = KERNEL_GONE;
    const root = this.notice.parentElement;
    if (!root) return;
    root.classList.add("pg-stopped");
    const controls = root.querySelectorAll("button:not(.pg-needs-no-kernel), input, select");
    for (const control of controls) control.setAttribute("disabled", "");
    for (const text of root.querySelectorAll("textarea")) text.readOnly = true;
  }
}
