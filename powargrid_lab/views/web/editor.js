// The map editor's widget. The kernel owns the map, and views/editor_widget.py is the other half.

import { Board } from "./board.js";
import { make } from "./dom.js";
import { EditorTools, editorButton, editorField } from "./editor_tools.js";
import { seatsTable } from "./editor_seats.js";
import { KernelLink } from "./kernel.js";
import { drawBrackets, drawFrame } from "./overlays.js";
import { LABELS_FROM, drawText } from "./pieces.js";
import { sameTile } from "./scene.js";
import { themeRoot } from "./screen.js";

/** @import { Tile } from "./scene.js" */

const NO_GROUND = { grid: ["."], hp: {}, seats: 2 };

/** The tiles after `from` on the way to `to`, so that a quick stroke leaves no gaps.
 * @param {Tile} from @param {Tile} to @returns {Tile[]} */
function tilesTowards([x, y], [toX, toY]) {
  const steps = Math.max(Math.abs(toX - x), Math.abs(toY - y));
  const along = (/** @type {number} */ a, /** @type {number} */ b, /** @type {number} */ i) =>
    Math.round(a + ((b - a) * (i + 1)) / steps);
  return Array.from({ length: steps }, (_, i) => [along(x, toX, i), along(y, toY, i)]);
}

class Editor {
  root = Object.assign(make("div", "viewer editor"), { tabIndex: 0 });
  /** As editor/scenes.py makes it. @type {any} */
  #scene = null;
  /** The tiles of the stroke under way. @type {Tile[] | null} */
  #stroke = null;
  /** Strokes that the kernel has yet to answer. @type {Set<Tile[]>} */
  #sent = new Set();
  /** @type {Tile | null} */
  #hovered = null;
  #stage = make("div", "stage");
  #where = make("span", "muted editor-where");
  #problems = make("div", "editor-problems");
  #seats = make("div", "editor-seats");
  #said = Object.assign(make("div", "editor-said"), { role: "status" });
  #tools = new EditorTools((how) => this.#ask("mirror", { how }));
  #name = editorField("Name", "text", (name) => this.#ask("set", { name }));
  #width = editorField("Width", "number", () => this.#resize());
  #height = editorField("Height", "number", () => this.#resize());
  #players = editorField("Players", "number", (players) => this.#ask("set", { players }));
  #briefing = editorField("Briefing", "text", (briefing) => this.#ask("set", { briefing }));
  #file = editorField("File", "text", () => {});
  #undo = editorButton("Undo", () => this.#ask("undo"));
  #redo = editorButton("Redo", () => this.#ask("redo"));
  #save = editorButton("Save", () => this.#saveAs(this.#file.input.value || this.#file.input.placeholder, false));
  #play = editorButton("Watch AIs play", () => this.#watch(), "primary");
  #kernel;
  #board;

  /** @param {any} model @param {HTMLElement} host */
  constructor(model, host) {
    this.#kernel = new KernelLink(model);
    const settings = [this.#name, this.#width, this.#height, this.#players].map(({ label }) => label);
    this.root.append(
      this.#kernel.notice,
      make("div", "editor-bar", ...settings, make("span", "editor-gap"), this.#undo, this.#redo),
      make("div", "editor-body", this.#tools.element, make("div", "main", this.#stage, this.#where)),
      this.#problems,
      make("details", "editor-mission", make("summary", "", "Seats and objectives"), this.#seats, this.#briefing.label),
      make("div", "editor-bar", this.#file.label, this.#save, this.#said, this.#play),
    );
    this.root.dataset.lmSuppressShortcuts = "true";
    this.root.onkeydown = (event) => this.#press(event);
    host.append(this.root);
    const onTheme = themeRoot(this.root);
    this.#board = new Board(this.#stage, NO_GROUND, (theme, dark) => {
      onTheme(theme, dark);
      this.#tools.setTheme(theme);
    });
    this.#followPointer(Object.assign(this.#board.canvas, { role: "img", ariaLabel: "The map" }));
    this.#kernel.on("msg:custom", (/** @type {any} */ { type, scene }) => type === "show" && this.#show(scene));
    this.#ask("scene").then((scene) => scene && this.#show(scene));
  }

  destroy() {
    this.#kernel.destroy();
    this.#board.destroy();
  }

  /** Settles with the answer, or with undefined once an error has been shown. @param {string} action */
  async #ask(action, details = {}) {
    this.#said.replaceChildren();
    try {
      return await this.#kernel.ask({ action, arguments: details });
    } catch (error) {
      this.#said.replaceChildren(make("span", "error", /** @type {Error} */ (error).message));
      if (this.#scene) this.#show(this.#scene, true);
    }
  }

  /** What the user is typing stays, unless it was `refused`. @param {any} scene */
  #show(scene, refused = false) {
    this.#scene = scene;
    const { name, briefing, ground, seats, problems } = scene;
    const [width, height] = [ground.grid[0].length, ground.grid.length];
    const fields = [this.#name, this.#briefing, this.#width, this.#height, this.#players];
    [name, briefing, width, height, seats.length].forEach((value, i) => fields[i].show(value, refused));
    this.#file.input.placeholder = `${name.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("_") ?? "map"}.toml`;
    [this.#undo.disabled, this.#redo.disabled] = [!scene.canUndo, !scene.canRedo];
    this.#save.disabled = this.#play.disabled = problems.some((/** @type {any} */ { fatal }) => fatal);
    this.#problems.replaceChildren(
      ...problems.map((/** @type {any} */ { text, fatal }) => make("div", fatal ? "error" : "warning", text)),
    );
    seatsTable(this.#seats, scene, refused, (seat, settings) => this.#ask("set_seat", { seat, ...settings }));
    this.#tools.setSeats(seats.length);
    this.#stage.style.aspectRatio = `${width + 1} / ${height + 1}`;
    this.#stage.classList.toggle("pg-large", height > 32);
    this.#draw();
    this.#board.setGround(ground);
  }

  #draw() {
    if (!this.#scene) return;
    const { pieces, seats, problems, ground } = this.#scene;
    const wet = [...this.#sent, this.#stroke ?? []].flat();
    const pointed = this.#hovered ? [this.#hovered] : [];
    this.#where.textContent = this.#hovered ? `(${this.#hovered.join(", ")})` : "Drag to paint, right-drag to erase.";
    this.#board.draw({
      pieces,
      over: (pen) => {
        const { ctx, theme } = pen;
        for (const { sites } of pen.tile >= LABELS_FROM ? seats : []) {
          sites.forEach((/** @type {Tile} */ [x, y], /** @type {number} */ order) =>
            drawText(pen, `#${order + 1}`, x + 0.22, y + 0.16, 0.28, theme.ink, theme.paper),
          );
        }
        for (const { tiles } of problems) for (const tile of tiles) drawFrame(pen, tile, theme.blast);
        ctx.fillStyle = `${theme.spark}90`;
        for (const [x, y] of [...wet, ...this.#tools.images(wet, ground)]) ctx.fillRect(x - 0.5, y - 0.5, 1, 1);
        for (const tile of this.#tools.images(pointed, ground)) drawBrackets(pen, tile, theme.muted);
        for (const tile of pointed) drawBrackets(pen, tile);
      },
    });
  }

  /** A stroke is sent whole when it ends, and so is undone whole. @param {HTMLCanvasElement} canvas */
  #followPointer(canvas) {
    canvas.oncontextmenu = (event) => {
      event.preventDefault();
      event.stopPropagation();
    };
    canvas.onpointerdown = (event) => {
      const tile = this.#board.tileAt(event);
      if (!tile) return;
      canvas.setPointerCapture(event.pointerId);
      this.#stroke = [tile];
      this.#draw();
    };
    canvas.onpointermove = canvas.onpointerleave = (event) => {
      const tile = event.type === "pointermove" ? this.#board.tileAt(event) : null;
      if (tile === this.#hovered || sameTile(tile, this.#hovered)) return;
      this.#hovered = tile;
      if (tile) this.#stroke?.push(...tilesTowards(this.#stroke[this.#stroke.length - 1], tile));
      this.#draw();
    };
    canvas.onpointercancel = () => {
      this.#stroke = null;
      this.#draw();
    };
    canvas.onpointerup = async ({ button }) => {
      const tiles = this.#stroke;
      if (!tiles) return;
      this.#stroke = null;
      this.#sent.add(tiles);
      await this.#ask("paint", { ...this.#tools.brush(), ...(button === 2 && { brush: "erase" }), tiles });
      this.#sent.delete(tiles);
      this.#draw();
    };
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.target instanceof HTMLInputElement || !(event.ctrlKey || event.metaKey)) return;
    if (event.key.toLowerCase() !== "z") return;
    event.preventDefault();
    this.#ask(event.shiftKey ? "redo" : "undo");
  }

  #resize() {
    this.#ask("resize", { width: this.#width.input.valueAsNumber, height: this.#height.input.valueAsNumber });
  }

  /** @param {string} path @param {boolean} overwrite */
  async #saveAs(path, overwrite) {
    const saved = await this.#ask("save", { path, overwrite });
    if (saved) this.#said.replaceChildren(`Saved as ${saved}`);
    if (saved !== null) return;
    const replace = editorButton("Replace it", () => this.#saveAs(path, true));
    this.#said.replaceChildren(make("span", "warning", `${path} exists already. `), replace);
  }

  async #watch() {
    const playing = this.#ask("play");
    this.#said.replaceChildren(make("span", "muted", "Playing…"));
    const outcome = await playing;
    if (outcome) this.#said.replaceChildren(outcome);
  }
}

export default {
  /** @param {{model: any, el: HTMLElement}} context */
  render({ model, el }) {
    const editor = new Editor(model, el);
    return () => editor.destroy();
  },
};
