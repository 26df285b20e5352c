// The A* lab's widget: the view, with the kernel behind it. The other half is views/widgets/lab_widget.py.

import { KernelLink } from "../common/kernel.js";
import { LabView } from "./view.js";

/**
 * @import { Model } from "../common/kernel.js"
 * @import { Ask, Details, LabScene } from "./scene.js"
 * @typedef {{action: string, details: Details, listeners: ((mistake: string | null) => void)[]}} LabRequest
 */

/** @type {Record<string, Int32ArrayConstructor | Float32ArrayConstructor>} */
const ARRAY_TYPES = { int32: Int32Array, float32: Float32Array };

/** Puts a pane's arrays back. They are copied, since a buffer need not be aligned.
 * @param {Record<string, any>} pane @param {DataView<ArrayBuffer>[]} buffers */
function unpackPane(pane, buffers) {
  const unpacked = Object.entries(pane).map(([name, value]) => {
    if (!value?.dtype) return [name, value];
    const { buffer, byteOffset, byteLength } = buffers[value.buffer];
    return [name, new ARRAY_TYPES[value.dtype](buffer.slice(byteOffset, byteOffset + byteLength))];
  });
  return Object.fromEntries(unpacked);
}

/** Joins a request to one that is still waiting, if doing both at once comes to the same.
 * @param {LabRequest} waiting @param {string} action @param {Details} details */
function mergeRequests(waiting, action, details) {
  if (waiting.action !== action) return false;
  if (action === "paint" && waiting.details.brush === details.brush) {
    waiting.details.tiles?.push(...(details.tiles ?? []));
  } else if (action === "set" && String(Object.keys(waiting.details)) === String(Object.keys(details))) {
    waiting.details = details;
  } else {
    return false;
  }
  return true;
}

export default {
  /** @param {{model: Model, el: HTMLElement}} context */
  render({ model, el }) {
    const kernel = new KernelLink(model);
    // Only the first of these is with the kernel, so a fast slider never leaves it a backlog.
    /** @type {LabRequest[]} */
    const queue = [];
    /** @type {LabView | null} */
    let view = null;

    async function sendFirst() {
      const [{ action, details, listeners }] = queue;
      const mistake = await kernel.ask({ action, arguments: details }).then(
        () => null,
        (error) => error.message,
      );
      queue.shift();
      for (const resolve of listeners) resolve(mistake);
      if (queue.length) sendFirst();
      else view?.settle();
    }

    /** @type {Ask} */
    function ask(action, details = {}) {
      return new Promise((resolve) => {
        if (queue.length < 2 || !mergeRequests(queue[queue.length - 1], action, details)) {
          queue.push({ action, details, listeners: [] });
          if (queue.length === 1) sendFirst();
        }
        queue[queue.length - 1].listeners.push(resolve);
      });
    }

    /** @param {{type: string, parts: Partial<LabScene>}} message @param {DataView<ArrayBuffer>[]} buffers */
    function hear({ type, parts }, buffers) {
      if (type !== "show") return;
      const news = structuredClone(parts);
      if (news.panes) news.panes = news.panes.map((pane) => unpackPane(pane, buffers));
      if (view) {
        view.update(news, queue.length === 0);
      } else if (news.ground && news.panes) {
        view = new LabView(el, /** @type {LabScene} */ (news), ask);
        view.root.prepend(kernel.notice);
      }
    }

    el.replaceChildren(kernel.notice, "The lab opens when the kernel is free.");
    kernel.on("msg:custom", hear);
    ask("hello");
    return () => {
      kernel.destroy();
      view?.destroy();
    };
  },
};
