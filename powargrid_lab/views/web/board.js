// A board on a canvas: it draws a picture, and says which tile is under the pointer. It knows nothing of matches.

import ART from "./art.json" with { type: "json" };
import { drawFrame, drawHeat, drawHeatLabels, drawPath } from "./overlays.js";
import { LABELS_FROM, drawPieces, drawTerrain, drawWires } from "./pieces.js";
import { tileKey } from "./scene.js";
import { isDark, watchTheme } from "./theme.js";

/**
 * @import { Ground, Heat, Path, Piece, Tile } from "./scene.js"
 * @import { Pen } from "./pieces.js"
 * @import { Theme } from "./theme.js"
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
  #backdrop = document.createElement("canvas");
  #life = new AbortController();
  #tile = 0;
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
    host.append(this.canvas);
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
    paths.forEach((path, style) => drawPath(pen, path.tiles, style));
    drawPieces(pen, pieces, new Set(labelled?.cells.map(([x, y]) => tileKey(x, y))));
    for (const tile of chosen) drawFrame(pen, tile);
    sketch?.(pen);
    if (labelled) drawHeatLabels(pen, labelled, pieces);
    over?.(pen);
  }

  /** @param {{clientX: number, clientY: number}} pointer @returns {Tile | null} */
  tileAt({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top].map((pixels) => Math.floor((pixels - this.#ruler) / this.#tile));
    return this.#ground.grid[y]?.[x] ? [x, y] : null;
  }

  destroy() {
    this.#life.abort();
    this.canvas.remove();
  }

  #layOut() {
    const { clientWidth, clientHeight } = this.#host;
    const [columns, rows] = [this.#ground.grid[0].length, this.#ground.grid.length];
    const fit = Math.min((clientWidth - RULER - MARGIN) / columns, (clientHeight - RULER - MARGIN) / rows);
    if (fit <= 0) return;
    const dark = isDark(this.#host);
    this.theme = ART.themes[dark ? "dark" : "light"];
    this.#onTheme?.(this.theme, dark);

    // Tiles are whole device pixels, so that their edges are sharp.
    const ratio = (this.#ratio = devicePixelRatio);
    this.#tile = Math.max(1, Math.floor(fit * ratio)) / ratio;
    this.#ruler = Math.round(RULER * ratio) / ratio;
    const [width, height] = [columns, rows].map((tiles) => Math.round((RULER + tiles * this.#tile + MARGIN) * ratio));
    for (const canvas of [this.canvas, this.#backdrop]) Object.assign(canvas, { width, height });
    Object.assign(this.canvas.style, { width: `${width / ratio}px`, height: `${height / ratio}px` });
    Object.assign(this.canvas.dataset, { origin: this.#ruler, tile: this.#tile });

    const pen = this.#pen(this.#backdrop);
    drawTerrain(pen);
    this.#drawRulers(pen.ctx, columns, rows);
    this.draw(this.#picture);
  }

  /** Clears a canvas to `backdrop`, and sets it to count in tiles.
   * @param {HTMLCanvasElement} canvas @param {HTMLCanvasElement} [backdrop] @returns {Pen} */
  #pen(canvas, backdrop) {
    const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    ctx.resetTransform();
    ctx.clearRect(0, 0, canvas.width, canvas.height);
    if (backdrop) ctx.drawImage(backdrop, 0, 0);
    const [scale, origin] = [this.#tile * this.#ratio, (this.#ruler + this.#tile / 2) * this.#ratio];
    ctx.setTransform(scale, 0, 0, scale, origin, origin);
    Object.assign(ctx, { lineJoin: "round", textAlign: "center", textBaseline: "middle" });
    return { ctx, theme: this.theme, ground: this.#ground, tile: this.#tile };
  }

  /** @param {CanvasRenderingContext2D} ctx @param {number} columns @param {number} rows */
  #drawRulers(ctx, columns, rows) {
    const [tile, ruler] = [this.#tile, this.#ruler];
    const every = [1, 2, 5, 10, 20].find((step) => step * tile >= (step > 2 ? 28 : 18)) ?? 50;
    ctx.setTransform(this.#ratio, 0, 0, this.#ratio, 0, 0);
    ctx.font = `${tile > 50 ? 15 : 11}px system-ui, sans-serif`;
    ctx.fillStyle = this.theme.muted;
    for (let x = 0; x < columns; x += every) ctx.fillText(String(x), ruler + (x + 0.5) * tile, ruler / 2 + 1);
    for (let y = 0; y < rows; y += every) ctx.fillText(String(y), ruler / 2, ruler + (y + 0.5) * tile);
  }
}
