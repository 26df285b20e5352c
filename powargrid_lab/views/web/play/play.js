// The notebook widget of a match with a human in it. The other half is views/widgets/playing.py.

import { Hand } from "./hand.js";
import { remoteViewer } from "../controller/remote.js";

export default {
  /** @param {{model: any, el: HTMLElement}} context */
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
