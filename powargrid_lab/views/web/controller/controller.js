// The notebook widget of a match, or of two side by side.

import { remoteViewer } from "./remote.js";

/** @import { Model } from "../common/kernel.js" */

export default {
  /** @param {{model: Model, el: HTMLElement}} context */
  render: ({ model, el }) => remoteViewer(model, el).destroy,
};
