// A board on a canvas: it draws a picture, zooms, and says which tile is under the pointer. It knows nothing of matches.

import ART from "../common/art.json" with { type: "json" };
import { isDark, watchTheme } from "../common/theme.js";
import { Gestures } from "./gestures.js";
import { drawFrame, drawHeat, drawHeatLabels, drawPath } from "./overlays.js";
import { drawPieces, drawTerrain, drawWires, LABELS_FROM } from "./pieces.js";
import { tileKey } from "./scene.js";
import { Viewport } from "./viewport.js";
import { ZOOM_GUTTER, ZoomButtons } from "./zoom_buttons.js";

/**
 * @import { Ground, Heat, Path, Piece, Tile } from "./scene.js"
 * @import { Pen } from "./pieces.js"
 * @import { Theme } from "../common/theme.js"
 * @import { Point } from "./viewport.js"
 *
 * @typedef {object} Picture
 * @property {Piece[]} pieces
 * @property {Heat | null} [heat]
 * @property {Path[]} [paths]
 * @property {Tile[]} [chosen]
 * @property {(pen: Pen) => void} [under] draws between the terrain and the pieces
 * @property {(pen: Pen) => void} [sketch] draws between the pieces and the heat's labels
 * @property {(pen: Pen) => void} [over] draws on top of everything
 */

const RULER = 22; // pixels for the coordinates, above and to the left
const MARGIN = 5;

export class Board {
  canvas = document.createElement("canvas");
  theme = ART.themes.light;
  #view = new Viewport();
  #buttons = new ZoomButtons((factor) => this.#zoom(factor, { x: 0, y: 0 }));
  #backdrop = document.createElement("canvas");
  #life = new AbortController();
  #ruler = RULER;
  #ratio = 1;
  /** @type {Picture} */
  #picture = { pieces: [] };
  #host;
  #ground;
  #onTheme;

  /** The board fills `host`, whose size must not depend on what is in it.
   * @param {HTMLElement} host @param {Ground} ground @param {(theme: Theme, dark: boolean) => void} [onTheme] */
  constructor(host, ground, onTheme) {
    this.#host = host;
    this.#ground = ground;
    this.#onTheme = onTheme;
    this.canvas.width = this.canvas.height = 0;
    host.append(this.canvas, this.#buttons.element);
    /** @type {import("./gestures.js").Movable} */
    const movable = {
      paints: () => this.#paints,
      zoomed: () => this.#view.zoomed,
      zoom: (factor, about) => this.#zoom(factor, this.#fromMiddle(about)),
      pan: (by) => this.#pan(by),
    };
    new Gestures(host, this.canvas, movable, this.#life.signal);
    const resizing = new ResizeObserver(() => this.#layOut());
    resizing.observe(host);
    this.#life.signal.addEventListener("abort", () => resizing.disconnect());
    watchTheme(() => this.#layOut(), this.#life.signal);
    addEventListener("resize", () => this.#layOut(), { signal: this.#life.signal }); // zooming changes the pixel ratio
  }

  /** @param {Ground} ground */
  setGround(ground) {
    this.#ground = ground;
    this.#layOut();
  }

  /** @param {Picture} picture */
  draw(picture) {
    this.#picture = picture;
    if (!this.#tile) return;
    const { pieces, heat, paths = [], chosen = [], under, sketch, over } = picture;
    const pen = this.#pen(this.canvas, this.#backdrop);
    const labelled = heat && this.#tile >= LABELS_FROM ? heat : null;
    if (heat) drawHeat(pen, heat);
    under?.(pen);
    drawWires(pen, pieces);
    for (const [style, path] of paths.entries()) drawPath(pen, path.tiles, style);
    drawPieces(pen, pieces, new Set(labelled?.cells.map(([x, y]) => tileKey(x, y))));
    for (const tile of chosen) drawFrame(pen, tile);
    sketch?.(pen);
    if (labelled) drawHeatLabels(pen, labelled, pieces);
    over?.(pen);
    this.#drawRulers(pen.ctx);
  }

  /** @param {{clientX: number, clientY: number}} pointer @returns {Tile | null} */
  tileAt({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    const { tile, size, hidden } = this.#view;
    const [across, down] = [clientX - left - this.#ruler, clientY - top - this.#ruler];
    if (across < 0 || down < 0 || across >= size.x || down >= size.y) return null;
    const [x, y] = [Math.floor((across + hidden.x) / tile), Math.floor((down + hidden.y) / tile)];
    return this.#ground.grid[y]?.[x] ? [x, y] : null;
  }

  destroy() {
    this.#life.abort();
    this.canvas.remove();
    this.#buttons.element.remove();
  }

  get #tile() {
    return this.#view.tile;
  }

  /** An owner that paints with drags gives the canvas `touch-action: none`. The board is then panned in other ways. */
  get #paints() {
    return getComputedStyle(this.canvas).touchAction === "none";
  }

  /** @param {number} factor @param {Point} about from the middle of the view */
  #zoom(factor, about) {
    this.#view.zoomBy(factor, about);
    this.#showView();
  }

  /** @param {Point} by */
  #pan(by) {
    this.#view.panBy(by);
    this.#showView();
  }

  /** @param {Point} place in the window @returns {Point} */
  #fromMiddle({ x, y }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    const { size } = this.#view;
    return { x: x - left - this.#ruler - size.x / 2, y: y - top - this.#ruler - size.y / 2 };
  }

  /** The buttons go beside the board or below it, whichever leaves it larger. */
  #layOut() {
    const [width, height] = [this.#host.clientWidth - RULER - MARGIN, this.#host.clientHeight - RULER - MARGIN];
    if (Math.min(width, height) <= ZOOM_GUTTER) return;
    const dark = isDark(this.#host);
    this.theme = ART.themes[dark ? "dark" : "light"];
    this.#onTheme?.(this.theme, dark);

    const tiles = { x: this.#ground.grid[0].length, y: this.#ground.grid.length };
    const fit = (/** @type {Point} */ room) => Math.min(room.x / tiles.x, room.y / tiles.y);
    const beside = { x: width - ZOOM_GUTTER, y: height };
    const below = { x: width, y: height - ZOOM_GUTTER };
    const room = fit(beside) >= fit(below) ? beside : below;
    this.#buttons.place(room === beside);
    this.canvas.style[room === beside ? "right" : "bottom"] = `${ZOOM_GUTTER}px`;
    this.canvas.style[room === beside ? "bottom" : "right"] = "0";
    this.#ratio = devicePixelRatio;
    this.#ruler = Math.round(RULER * this.#ratio) / this.#ratio;
    this.#view.arrange(room, tiles, this.#ratio);
    this.#showView();
  }

  #showView() {
    const { tile, size, hidden, zoomed } = this.#view;
    const ratio = this.#ratio;
    const [width, height] = [size.x, size.y].map((length) => Math.round((RULER + length + MARGIN) * ratio));
    for (const canvas of [this.canvas, this.#backdrop]) Object.assign(canvas, { width, height });
    Object.assign(this.canvas.style, { width: `${width / ratio}px`, height: `${height / ratio}px` });
    this.#host.style.touchAction = zoomed ? "none" : "pan-x pan-y"; // one finger may scroll the page
    Object.assign(this.canvas.dataset, { origin: this.#ruler, tile, hiddenX: hidden.x, hiddenY: hidden.y });
    this.#buttons.update(this.#view, this.#paints);
    drawTerrain(this.#pen(this.#backdrop));
    this.draw(this.#picture);
  }

  /** Clears a canvas to `backdrop`, and sets it to count in tiles.
   * @param {HTMLCanvasElement} canvas @param {HTMLCanvasElement} [backdrop] @returns {Pen} */
  #pen(canvas, backdrop) {
    const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    ctx.resetTransform();
    ctx.clearRect(0, 0, canvas.width, canvas.height);
    if (backdrop) ctx.drawImage(backdrop, 0, 0);
    const { tile, hidden } = this.#view;
    const [left, top] = [hidden.x, hidden.y].map((length) => (this.#ruler + tile / 2 - length) * this.#ratio);
    ctx.setTransform(tile * this.#ratio, 0, 0, tile * this.#ratio, left, top);
    Object.assign(ctx, { lineJoin: "round", textAlign: "center", textBaseline: "middle" });
    return { ctx, theme: this.theme, ground: this.#ground, tile };
  }

  /** @param {CanvasRenderingContext2D} ctx */
  #drawRulers(ctx) {
    const { tile, size, hidden, zoomed } = this.#view;
    const ruler = this.#ruler;
    ctx.setTransform(this.#ratio, 0, 0, this.#ratio, 0, 0);
    if (zoomed) {
      const [right, bottom] = [ruler + size.x, ruler + size.y];
      ctx.clearRect(0, 0, ruler, bottom);
      ctx.clearRect(0, 0, right, ruler);
      ctx.clearRect(right, 0, 2 * MARGIN, bottom + 2 * MARGIN);
      ctx.clearRect(0, bottom, right, 2 * MARGIN);
    }
    const { grid } = this.#ground;
    const long = Math.max(grid.length, grid[0].length) > 100; // numbers of three digits
    const every = [1, 2, 5, 10, 20].find((step) => step * tile >= (step > 2 || long ? 28 : 20)) ?? 50;
    ctx.font = `${tile > 50 && !long ? 15 : 11}px system-ui, sans-serif`;
    ctx.fillStyle = this.theme.muted;
    for (let number = 0; number < Math.max(grid.length, grid[0].length); number += every) {
      const [across, down] = [hidden.x, hidden.y].map((length) => (number + 0.5) * tile - length);
      if (number < grid[0].length && across >= 0 && across < size.x)
        ctx.fillText(String(number), ruler + across, ruler / 2 + 1);
      if (number < grid.length && down >= 0 && down < size.y) ctx.fillText(String(number), ruler / 2, ruler + down);
    }
  }
}
