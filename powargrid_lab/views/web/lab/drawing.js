// A search on the board: its colours, numbers, arrows, path and marks. views/figures/lab_figure.py is the still twin.

import { DETAIL_FROM, drawText, LABELS_FROM } from "../board/pieces.js";
import LAB_ART from "./art.json" with { type: "json" };
import { brief, ON_FRONTIER, VISITED } from "./scene.js";

/**
 * @import { LabBoard, Look, Replay } from "./scene.js"
 * @import { Pen } from "../board/pieces.js"
 * @typedef {{colour: string, alpha: number[]}} Paint
 */

export const VALUE_LAYERS = ["cost", "g", "h", "f"];

/** The least and greatest finite value. @param {number} size @param {(at: number) => number} valueAt */
export function spanOf(size, valueAt) {
  let [low, high] = [Infinity, -Infinity];
  for (let at = 0; at < size; at++) {
    const value = valueAt(at);
    if (value < low) low = value;
    if (value > high && value < Infinity) high = value;
  }
  return [low, high];
}

/** One search, drawn with one pen. */
export class SearchDrawing {
  /** @param {Pen} pen @param {Replay} replay @param {LabBoard} board @param {Look} look */
  constructor(pen, replay, board, look) {
    this.pen = pen;
    this.ctx = pen.ctx;
    this.replay = replay;
    this.pane = replay.pane;
    this.board = board;
    this.look = look;
    this.width = pen.ground.grid[0].length;
    this.size = replay.pane.cost.length;
    this.bold = Math.max(1, 20 / pen.tile); // on a large board, marks stay big enough to see
  }

  /** What lies under the pieces. @param {number[]} span of the layer's values */
  under(span) {
    const { replay, pane, look, board, pen } = this;
    if (VALUE_LAYERS.includes(look.layer)) {
      this.#shade(LAB_ART.value, span, (at) => replay.value(look.layer, at));
    } else if (!board.game) {
      const costOf = (/** @type {number} */ at) => pane.cost[at];
      this.#shade(LAB_ART.rough, spanOf(this.size, costOf), costOf);
    }
    if (pane.blocked.length) {
      const blocked = new Uint8Array(this.size);
      for (const at of pane.blocked) blocked[at] = 1;
      this.#wash(LAB_ART.blocked, (at) => blocked[at] || NaN);
    }
    if (board.reach) {
      const danger = new Map(board.reach.map(([x, y, , dangerous]) => [y * this.width + x, Number(dangerous)]));
      this.#wash(LAB_ART.reach, (at) => danger.get(at) ?? NaN);
    } else if (look.layer === "search") {
      this.#wash(LAB_ART.visited, (at) => (replay.status[at] === VISITED ? replay.order[at] / pane.expanded : NaN));
      this.#wash(LAB_ART.frontier, (at) => (replay.status[at] === ON_FRONTIER ? 1 : NaN));
    }
    if (VALUE_LAYERS.includes(look.layer) && !replay.finished) this.#outlineFrontier();
    this.#backCutOffPieces();
    if (look.mark_overestimates) this.#overestimates();
    if (look.arrows && pen.tile >= DETAIL_FROM) this.#arrows();
    if (!this.#standsOut("goals")) for (const at of pane.goals) this.#diamond(at, 0.19, null, LAB_ART.goal, 0.055);
  }

  /** What lies on top of them. */
  over() {
    const { replay, pane, look, board, pen, ctx, bold } = this;
    if (replay.finished) this.#path();
    for (const [x, y] of board.forbidden) {
      this.#stroke(
        [
          [x - 0.3, y - 0.3],
          [x + 0.3, y + 0.3],
        ],
        LAB_ART.warning,
        0.11,
      );
      this.#stroke(
        [
          [x - 0.3, y + 0.3],
          [x + 0.3, y - 0.3],
        ],
        LAB_ART.warning,
        0.11,
      );
    }
    if (this.#standsOut("starts")) {
      for (const at of pane.starts) {
        ctx.beginPath();
        ctx.arc(...this.#point(at), 0.28 * bold, 0, 2 * Math.PI);
        this.#finish(LAB_ART.start, pen.theme.paper, 0.08 * bold);
      }
    }
    if (this.#standsOut("goals")) {
      for (const at of pane.goals) this.#diamond(at, 0.38 * bold, LAB_ART.goal, pen.theme.paper, 0.08 * bold);
    } else if (replay.finished && pane.path.length) {
      this.#diamond(pane.path[pane.path.length - 1], 0.3 * bold, LAB_ART.goal, pen.theme.paper, 0.06 * bold);
    }
    if (!replay.finished && replay.current >= 0) {
      const [x, y] = this.#point(replay.current);
      ctx.beginPath();
      ctx.rect(x - bold / 2, y - bold / 2, bold, bold);
      this.#finish(null, pen.theme.ink, 0.09 * bold);
    }
    if (pen.tile < LABELS_FROM) return;
    if (!VALUE_LAYERS.includes(look.layer)) {
      for (const [x, y, steps] of board.reach ?? []) this.#number(x, y, steps);
      return;
    }
    for (let at = 0; at < this.size; at++) this.#number(...this.#point(at), replay.value(look.layer, at));
  }

  /** The AI's own many starts and goals are drawn quietly. @param {"starts" | "goals"} kind */
  #standsOut(kind) {
    return this.board.placed[kind] || this.pane[kind].length === 1;
  }

  /** @param {number} at @returns {[number, number]} */
  #point(at) {
    return [at % this.width, Math.floor(at / this.width)];
  }

  /** Values that are a mere jitter apart look alike.
   * @param {Paint} paint @param {number[]} span @param {(at: number) => number} valueAt */
  #shade(paint, [low, high], valueAt) {
    const range = Math.max(high - low, high / 4, 1e-30);
    this.#wash(paint, (at) => (valueAt(at) - low) / range);
  }

  /** Tints each tile by its share, from 0 to 1, as one pixel of an image. Any other share leaves it alone.
   * @param {Paint} paint @param {(at: number) => number} shareOf */
  #wash({ colour, alpha: [low, high] }, shareOf) {
    const image = new ImageData(this.width, this.size / this.width);
    const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
    const pixels = image.data;
    for (let at = 0; at < this.size; at++) {
      const share = shareOf(at);
      if (!Number.isFinite(share)) continue;
      pixels[4 * at] = red;
      pixels[4 * at + 1] = green;
      pixels[4 * at + 2] = blue;
      pixels[4 * at + 3] = 255 * (low + (high - low) * Math.min(1, share));
    }
    const sheet = new OffscreenCanvas(image.width, image.height);
    sheet.getContext("2d")?.putImageData(image, 0, 0);
    this.ctx.imageSmoothingEnabled = false;
    this.ctx.drawImage(sheet, -0.5, -0.5);
  }

  #outlineFrontier() {
    this.ctx.beginPath();
    this.replay.status.forEach((status, at) => {
      if (status !== ON_FRONTIER) return;
      const [x, y] = this.#point(at);
      this.ctx.rect(x - 0.44, y - 0.44, 0.88, 0.88);
    });
    this.#finish(null, LAB_ART.frontier.colour, 0.08 * this.bold);
  }

  /** A painted line is usually cut off, and so pale, but it stands in the way like any other. */
  #backCutOffPieces() {
    for (const [x, y, player, , , , , , powered] of this.board.pieces) {
      if (powered) continue;
      this.ctx.fillStyle = `${this.pen.theme.sides[player]}99`;
      this.ctx.fillRect(x - 0.5, y - 0.5, 1, 1);
    }
  }

  /** Where tiles are too small for a mark each, there is one for each patch that has any. */
  #overestimates() {
    const { pane, pen, ctx } = this;
    const patch = Math.ceil(DETAIL_FROM / pen.tile);
    const size = 0.1 * Math.max(1, 18 / pen.tile);
    const marked = new Set();
    ctx.beginPath();
    for (const at of pane.over) {
      const [x, y] = this.#point(at);
      const key = Math.floor(y / patch) * this.width + Math.floor(x / patch);
      if (marked.has(key)) continue;
      marked.add(key);
      ctx.moveTo(x + 0.32, y - 0.32 - size);
      ctx.lineTo(x + 0.32 + size, y - 0.32 + size);
      ctx.lineTo(x + 0.32 - size, y - 0.32 + size);
    }
    this.#finish(LAB_ART.warning, null, 0);
  }

  #arrows() {
    const { ctx, replay, pen } = this;
    const lift = VALUE_LAYERS.includes(this.look.layer) && pen.tile >= LABELS_FROM ? 0.1 : 0;
    ctx.beginPath();
    replay.parent.forEach((parent, at) => {
      if (parent < 0) return;
      const [[x, y], [toX, toY]] = [this.#point(at), this.#point(parent)];
      const [dx, dy] = [toX - x, toY - y].map((part) => (0.2 * part) / Math.hypot(toX - x, toY - y));
      ctx.moveTo(x - dx, y - lift - dy);
      ctx.lineTo(x + dx, y - lift + dy);
      ctx.moveTo(x + 0.3 * dx - 0.6 * dy, y - lift + 0.3 * dy + 0.6 * dx);
      ctx.lineTo(x + dx, y - lift + dy);
      ctx.lineTo(x + 0.3 * dx + 0.6 * dy, y - lift + 0.3 * dy - 0.6 * dx);
    });
    this.#finish(null, pen.theme.muted, 0.05);
  }

  #path() {
    const points = Array.from(this.pane.path, (at) => this.#point(at));
    this.#stroke(points, this.pen.theme.paper, 0.25 * this.bold);
    this.#stroke(points, this.pane.problem ? LAB_ART.warning : this.pen.theme.ink, 0.14 * this.bold);
  }

  /** @param {number} x @param {number} y @param {number} value */
  #number(x, y, value) {
    if (!Number.isFinite(value)) return;
    const [text, { theme, tile }] = [brief(value), this.pen];
    const size = Math.min(Math.max(0.29, 9 / tile), 1.45 / text.length);
    drawText(this.pen, text, x, y + 0.3, size, theme.ink, `${theme.paper}a0`);
  }

  /** @param {number} at @param {number} radius
   * @param {string | null} fill @param {string} edge @param {number} width */
  #diamond(at, radius, fill, edge, width) {
    const [x, y] = this.#point(at);
    this.ctx.beginPath();
    for (const [dx, dy] of [
      [0, -1],
      [1, 0],
      [0, 1],
      [-1, 0],
    ])
      this.ctx.lineTo(x + dx * radius, y + dy * radius);
    this.ctx.closePath();
    this.#finish(fill, edge, width);
  }

  /** @param {number[][]} points @param {string} colour @param {number} width */
  #stroke(points, colour, width) {
    this.ctx.beginPath();
    for (const [x, y] of points) this.ctx.lineTo(x, y);
    this.#finish(null, colour, width);
  }

  /** Fills and outlines the shape in hand.
   * @param {string | null} fill @param {string | null} edge @param {number} width */
  #finish(fill, edge, width) {
    const { ctx } = this;
    ctx.save();
    Object.assign(ctx, { fillStyle: fill, strokeStyle: edge, lineWidth: width, lineCap: "round" });
    if (fill) ctx.fill();
    if (edge) ctx.stroke();
    ctx.restore();
  }
}
