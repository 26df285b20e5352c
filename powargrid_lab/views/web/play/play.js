// The notebook widget of a match with a human in it. The other half is views/widgets/playing.py.

import { remoteViewer } from "../controller/remote.js";
import { Hand } from "./hand.js";

/** @import { Model } from "../common/kernel.js" */

export default {
  /** @param {{model: Model, el: HTMLElement}} context */
  render({ model, el }) {
    const { viewer, kernel, destroy } = remoteViewer(model, el);
    const hand = new Hand(viewer, model.get("_advisers"), (request) => kernel.ask({ type: "hand", ...request }));
    viewer.onShown = (latest) => hand.show(model.get("_hand"), latest);

    let { reached } = model.get("_hand");
    kernel.on("change:_view", () => {
      const before = reached;
      ({ reached } = model.get("_hand"));
      if (reached[0] > before[0]) viewer.replay(before);
    });
    return destroy;
  },
};
