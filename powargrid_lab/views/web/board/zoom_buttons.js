// The buttons beside a board that zoom it.

import { iconButton, make } from "../common/dom.js";

export const ZOOM_GUTTER = 30; // pixels kept for the buttons, so that they cover no tile
const ZOOM_STEP = 1.6;
const ZOOM_ICONS = {
  closer: "M7 2h2v5h5v2H9v5H7V9H2V7h5z",
  further: "M2 7h12v2H2z",
  whole: "M2 2v12h12V2zM3.5 3.5h9v9h-9zM6 6v4h4V6z",
};

export class ZoomButtons {
  #closer;
  #outward;

  /** @param {(factor: number) => void} zoom */
  constructor(zoom) {
    const other = "or pinch, or Ctrl+wheel";
    this.#closer = iconButton("Zoom in", other, ZOOM_ICONS.closer, () => zoom(ZOOM_STEP));
    this.#outward = [
      iconButton("Zoom out", other, ZOOM_ICONS.further, () => zoom(1 / ZOOM_STEP)),
      iconButton("Whole board", "undoes all zoom", ZOOM_ICONS.whole, () => zoom(0)),
    ];
    this.element = make("div", "zoom", this.#closer, ...this.#outward);
    this.element.style.cssText = "position: absolute; right: 0; bottom: 0; display: none; font-size: 13px";
    this.element.onmousedown = (event) => event.preventDefault(); // the keys stay where they are
  }

  /** @param {boolean} beside the board, or else below it */
  place(beside) {
    Object.assign(this.element.style, { display: "flex", flexDirection: beside ? "column" : "row" });
  }

  /** @param {import("./viewport.js").Viewport} view @param {boolean} paints whether a plain drag paints */
  update({ zoomed, canZoomIn }, paints) {
    const panning = paints ? "Shift+drag, or drag with two fingers" : "drag it";
    this.#closer.title = `Zoom in (or pinch, or Ctrl+wheel). To move the board, ${panning}.`;
    this.#closer.ariaDisabled = String(!canZoomIn);
    for (const button of this.#outward) button.ariaDisabled = String(!zoomed);
  }
}
