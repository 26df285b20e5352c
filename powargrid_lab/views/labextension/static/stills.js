// A widget's output also holds a still, but JupyterLab shows only "model not found" once the widget has gone.
// So the still goes beside the widget, and stills.css shows whichever of the two is wanted.

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
const HOW_TO_REVIVE = "This is a saved still. To bring it to life, run this cell, after those above it.";

/** @typedef {{data: Record<string, any>, metadata: Record<string, any>}} Output */

/** The mark is from views/widgets/base.py. A notebook that lacks it may still have a picture worth showing.
 * @param {Output} output */
function hasStill({ data, metadata }) {
  return Boolean(metadata.powargrid_lab?.revivable || (data[WIDGET_VIEW] && data["image/png"]));
}

/** @param {Output} output */
function stillOf({ data, metadata }) {
  const text = String(data["text/plain"] ?? "");
  if (!data["image/png"]) return Object.assign(document.createElement("pre"), { textContent: text });
  const image = Object.assign(new Image(), { src: `data:image/png;base64,${data["image/png"]}`, alt: text });
  const width = metadata["image/png"]?.width;
  if (width) image.width = width;
  return image;
}

/** @param {HTMLElement} row the output's prompt and what JupyterLab made of it @param {Output} output */
function addStill(row, output) {
  const still = Object.assign(document.createElement("div"), { className: "jp-OutputArea-output pg-still" });
  still.append(Object.assign(document.createElement("p"), { textContent: HOW_TO_REVIVE }), stillOf(output));
  row.append(still);
}

/** @param {any} cell a CodeCell */
export function showStills(cell) {
  const { outputArea } = cell;
  function update() {
    if (cell.isDisposed) return;
    const rows = outputArea.widgets.filter((/** @type {any} */ row) => !row.hasClass("jp-OutputArea-stdin-item"));
    for (const [index, { node }] of rows.entries()) {
      const output = outputArea.model.get(index);
      const shown = output?.type !== "stream" && node.matches(".jp-OutputArea-child");
      node.querySelector(":scope > .pg-still")?.remove();
      if (output && shown && hasStill(output)) addStill(node, output);
    }
  }
  // Once for a burst of changes, and after JupyterLab has dealt with them.
  let timer = 0;
  function updateSoon() {
    if (timer) return;
    timer = setTimeout(() => {
      timer = 0;
      update();
    });
  }
  outputArea.model.changed.connect(updateSoon, cell);
  outputArea.outputLengthChanged.connect(updateSoon, cell);
  updateSoon();
}
