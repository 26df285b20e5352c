// What the kernel tells the lab, as tools/pathlab/scenes.py makes it, and a search's trace replayed to any step.

/**
 * @import { Ground, Piece, Tile } from "../board/scene.js"
 *
 * @typedef {object} Pane One search. Tiles are numbered row by row.
 * @property {string} label
 * @property {string} summary
 * @property {boolean} optimal
 * @property {string | null} problem
 * @property {string | null} warning about the cost function or the heuristic
 * @property {string[]} printed by them
 * @property {number} expanded
 * @property {number | null} weight null for greedy search
 * @property {Float32Array} cost
 * @property {Float32Array} remaining the true cost to a goal; empty unless something is overestimated
 * @property {Int32Array} starts
 * @property {Int32Array} goals
 * @property {Int32Array} path
 * @property {Int32Array} over
 * @property {Int32Array} blocked tiles that look open, but cannot be entered
 * @property {Int32Array} tile this and the next three are the columns of the trace
 * @property {Int32Array} parent
 * @property {Float32Array} g
 * @property {Float32Array} h
 *
 * @typedef {{name: string, game: boolean, pieces: Piece[], forbidden: Tile[],
 *   placed: {starts: boolean, goals: boolean}, reach: [x: number, y: number, steps: number, danger: boolean][] | null
 * }} LabBoard
 * @typedef {{language: string, origin: string, source: string | null, starter: string}} UserFunction
 * @typedef {{brushes: string[], sliders: Record<string, number | null>, diagonal: boolean, versus: string | null,
 *   functions: Record<string, UserFunction>}} Controls
 * @typedef {{layer: string, step: number | null, arrows: boolean, mark_overestimates: boolean,
 *   defender: boolean}} Look
 * @typedef {{running: boolean, outdated: boolean, verdict: string | null, text: string, caveat: string | null,
 *   scored: boolean, score: number, interval: number[], best?: Record<string, number> | null}} Trial
 * @typedef {{ground: Ground, board: LabBoard, controls: Controls, look: Look, panes: Pane[],
 *   trial: Trial | null, variable: string}} LabScene
 *
 * @typedef {{brush?: string, tiles?: Tile[], [name: string]: unknown}} Details
 * @typedef {(action: string, details?: Details, showMistake?: boolean) => Promise<string | null>} Ask
 *   settles with the mistake, if there was one
 */

const TAKEN_OFF = -2; // the parent in a row of the trace that records an expansion
export const UNSEEN = 0;
export const ON_FRONTIER = 1;
export const VISITED = 2;

export class Replay {
  step = 0;
  current = -1; // the tile that was expanded last
  #row = 0;

  /** @param {Pane} pane */
  constructor(pane) {
    const size = pane.cost.length;
    this.pane = pane;
    this.status = new Uint8Array(size);
    this.order = new Int32Array(size);
    this.parent = new Int32Array(size);
    this.g = new Float32Array(size);
    this.h = new Float32Array(size);
    this.#rewind();
  }

  get finished() {
    return this.step >= this.pane.expanded;
  }

  /** Stand just after so many expansions. @param {number} step */
  seek(step) {
    const { tile, parent, g, h } = this.pane;
    if (step < this.step) this.#rewind();
    for (; this.#row < tile.length; this.#row++) {
      const [row, at] = [this.#row, tile[this.#row]];
      if (parent[row] !== TAKEN_OFF) {
        this.status[at] = ON_FRONTIER;
        this.parent[at] = parent[row];
        this.g[at] = g[row];
        this.h[at] = h[row];
      } else if (this.step < step) {
        this.status[at] = VISITED;
        this.order[at] = ++this.step;
        this.current = at;
      } else {
        break;
      }
    }
  }

  /** A tile's `cost`, `g`, `h` or `f`; NaN if the search does not know it yet.
   * @param {string} layer @param {number} at */
  value(layer, at) {
    const { cost, weight } = this.pane;
    if (layer === "cost") return cost[at];
    if (layer === "g" || (layer === "f" && weight === 0)) return this.g[at];
    return layer === "h" || weight === null ? this.h[at] : this.g[at] + weight * this.h[at];
  }

  #rewind() {
    this.step = this.#row = 0;
    this.current = -1;
    this.status.fill(UNSEEN);
    this.parent.fill(-1);
    this.g.fill(NaN);
    this.h.fill(NaN);
  }
}

/** A number in few characters. @param {number} value */
export function brief(value, digits = 3) {
  if (!Number.isFinite(value)) return "∞";
  if (value >= 1e6) return value.toExponential(0).replace("+", "");
  if (value < 0.005) return "0";
  return String(value >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits)));
}
