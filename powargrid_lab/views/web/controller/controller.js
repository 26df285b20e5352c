// The notebook widget of a match, or of two side by side.

import { remoteViewer } from "./remote.js";

export default {
  /** @param {{model: any, el: HTMLElement}} context */
  render: ({ model, el }) => remoteViewer(model, el).destroy,
};
