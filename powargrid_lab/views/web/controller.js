// The notebook widget: the viewer, with the kernel as its source. The other half is views/controller.py.

import { Viewer } from "./viewer.js";

/** @import { Moment, Turn } from "./scene.js" */

export default {
  /** @param {{model: any, el: HTMLElement}} context */
  render({ model, el }) {
    const view = Math.random().toString(36).slice(2); // all views of a widget hear all its messages
    /** @type {Map<number, Turn>} */
    const turns = new Map();
    /** @type {Map<number, Promise<void>>} */
    const fetching = new Map();
    /** @type {Map<string, (error: string | null) => void>} */
    const waiting = new Map();
    let asked = 0;

    /** Settles when the kernel has dealt with a request. @param {object} request @returns {Promise<void>} */
    function ask(request) {
      const id = `${view}-${asked++}`;
      return new Promise((resolve, reject) => {
        waiting.set(id, (error) => (error ? reject(new Error(error)) : resolve()));
        model.send({ ...request, id, view });
      });
    }

    /** @param {{type: "turn", turn: Turn} | {type: "done", id: string, error: string | null}} message */
    function hear(message) {
      if (message.type === "turn") {
        turns.set(message.turn.number, message.turn);
      } else {
        waiting.get(message.id)?.(message.error);
        waiting.delete(message.id);
      }
    }

    /** @param {number} number */
    async function turn(number) {
      if (!turns.has(number)) {
        if (!fetching.has(number)) {
          fetching.set(number, ask({ type: "turn", number }).finally(() => fetching.delete(number)));
        }
        await fetching.get(number);
      }
      return /** @type {Turn} */ (turns.get(number));
    }

    function follow() {
      const { moment, by } = model.get("_view");
      if (by !== view) viewer.show(moment);
    }

    model.on("msg:custom", hear);
    model.on("change:_view", follow);
    const source = {
      setting: model.get("_setting"),
      progress: () => model.get("_progress"),
      turn,
      advance: (/** @type {string} */ unit) => ask({ type: "advance", unit }),
      viewed: (/** @type {Moment} */ moment) => ask({ type: "view", moment }),
    };
    const viewer = new Viewer(el, source, model.get("_view").moment);

    return () => {
      model.off("msg:custom", hear);
      model.off("change:_view", follow);
      viewer.destroy();
    };
  },
};
