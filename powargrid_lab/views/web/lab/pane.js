// One search in the lab: its caption, its board, and the pointer on that board.

import { Board } from "../board/board.js";
import { drawBrackets } from "../board/overlays.js";
import { sameTile, tilesTowards } from "../board/scene.js";
import { make } from "../common/dom.js";
import { SearchDrawing, spanOf, VALUE_LAYERS } from "./drawing.js";
import { brief, ON_FRONTIER, Replay, VISITED } from "./scene.js";

/**
 * @import { LabScene, Pane } from "./scene.js"
 * @import { Ground, Tile } from "../board/scene.js"
 *
 * @typedef {object} Pointing
 * @property {(tile: Tile | null) => void} hover
 * @property {(tile: Tile) => void} press
 * @property {(tiles: Tile[]) => void} drag through these tiles, the last being under the pointer
 * @property {(dark: boolean) => void} theme
 */

export class LabPane {
  #label = make("div", "lab-label");
  #summary = make("div", "lab-summary");
  #stage = make("div", "lab-stage");
  #readout = make("div", "lab-readout");
  #problem = make("pre", "lab-problem");
  root = make("div", "lab-pane", this.#label, this.#summary, this.#stage, this.#readout, this.#problem);
  /** @type {Map<string, number[]>} */
  #spans = new Map();
  #board;
  #ground;
  #replay;

  /** @param {Ground} ground @param {Pane} pane @param {Pointing} pointing */
  constructor(ground, pane, pointing) {
    this.#replay = new Replay(pane);
    this.#ground = ground;
    const [columns, rows] = [ground.grid[0].length, ground.grid.length];
    this.#stage.style.aspectRatio = `${columns + 1} / ${rows + 1}`;
    this.#stage.classList.toggle("pg-lab-large", rows > 40);
    this.#board = new Board(this.#stage, ground, (_theme, dark) => pointing.theme(dark));
    this.#listen(pointing);
  }

  /** @param {Ground} ground */
  setGround(ground) {
    this.#ground = ground;
    this.#board.setGround(ground);
  }

  /** @param {Pane} pane */
  setSearch(pane) {
    this.#replay = new Replay(pane);
    this.#spans.clear();
    this.#label.textContent = this.#label.title = pane.label;
    this.#summary.textContent = this.#summary.title = pane.summary;
    this.#summary.classList.toggle("pg-warning", !pane.optimal);
    this.#problem.textContent = pane.problem;
  }

  /** A layer's least and greatest value in the whole search, so that colours hold still while it plays.
   * @param {string} layer */
  span(layer) {
    let span = this.#spans.get(layer);
    if (!span) {
      this.#replay.seek(Infinity);
      span = spanOf(this.#replay.status.length, (at) => this.#replay.value(layer, at));
      this.#spans.set(layer, span);
    }
    return span;
  }

  /** @param {LabScene} scene @param {number[]} span @param {Tile | null} pointed */
  draw({ board, look }, span, pointed) {
    const replay = this.#replay;
    replay.seek(look.step ?? Infinity);
    this.#board.draw({
      pieces: board.pieces,
      under: (pen) => new SearchDrawing(pen, replay, board, look).under(span),
      over: (pen) => {
        new SearchDrawing(pen, replay, board, look).over();
        if (pointed) drawBrackets(pen, pointed);
      },
    });
    const width = this.#ground.grid[0].length;
    const at = pointed ? pointed[1] * width + pointed[0] : replay.finished ? -1 : replay.current;
    this.#readout.textContent = at < 0 ? "" : `(${at % width}, ${Math.floor(at / width)}) ${this.#describe(at)}`;
  }

  destroy() {
    this.#board.destroy();
    this.root.remove();
  }

  /** @param {number} at */
  #describe(at) {
    const replay = this.#replay;
    if (replay.pane.cost[at] === Infinity) return "blocked";
    const known = VALUE_LAYERS.filter((layer) => !Number.isNaN(replay.value(layer, at)));
    const words = known.map((layer) => `${layer} ${brief(replay.value(layer, at), 4)}`);
    if (replay.pane.remaining.length) words.push(`truly left ${brief(replay.pane.remaining[at], 4)}`);
    if (replay.status[at] === VISITED) words.push(`visit ${replay.order[at]}`);
    if (replay.status[at] === ON_FRONTIER) words.push("frontier");
    return words.join(" · ");
  }

  /** @param {Pointing} pointing */
  #listen(pointing) {
    const { canvas } = this.#board;
    /** @type {Tile | null} */
    let last = null;
    canvas.onpointerdown = (event) => {
      if (event.button !== 0) return;
      last = this.#board.tileAt(event);
      if (!last) return;
      canvas.setPointerCapture(event.pointerId);
      pointing.press(last);
    };
    canvas.onpointermove = (event) => {
      const tile = this.#board.tileAt(event);
      pointing.hover(tile);
      if (!last || !tile || sameTile(last, tile)) return;
      pointing.drag(tilesTowards(last, tile));
      last = tile;
    };
    canvas.onpointerup = canvas.onpointercancel = () => (last = null);
    canvas.onpointerleave = () => pointing.hover(null);
  }
}
