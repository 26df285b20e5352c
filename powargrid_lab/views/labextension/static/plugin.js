// The JupyterLab plugin: it watches every code cell of every notebook.

import { colourAsLua } from "./lua_cells.js";
import { showStills } from "./stills.js";

/** @param {any} panel a NotebookPanel */
function watchCells({ content: notebook }) {
  const watched = new WeakSet();
  function watchNewCells() {
    for (const cell of notebook.widgets) {
      if (watched.has(cell) || cell.model?.type !== "code") continue;
      watched.add(cell);
      colourAsLua(cell, notebook);
      showStills(cell);
    }
  }
  notebook.model.cells.changed.connect(watchNewCells, notebook);
  watchNewCells();
}

export const plugin = {
  id: "powargrid_lab:notebooks",
  description: "Shows the stills of widgets that have gone, and colours Lua cells.",
  autoStart: true,
  /** @param {any} app */
  activate(app) {
    const href = new URL("stills.css", import.meta.url).href;
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
    app.docRegistry.addWidgetExtension("Notebook", { createNew: watchCells });
  },
};
