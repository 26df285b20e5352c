// The map editor's widget. The kernel owns the map, and views/widgets/editor_widget.py is the other half.

import { Board } from "../board/board.js";
import { drawBrackets, drawFrame } from "../board/overlays.js";
import { drawText, LABELS_FROM } from "../board/pieces.js";
import { sameTile, tilesTowards } from "../board/scene.js";
import { make } from "../common/dom.js";
import { KernelLink } from "../common/kernel.js";
import { takeKeys } from "../common/keys.js";
import { themeRoot } from "../common/theme.js";
import { BalancePanel } from "./balance.js";
import { seatsTable } from "./seats.js";
import { EditorTools, editorButton, editorField } from "./tools.js";

/**
 * @import { Ground, Piece, Tile } from "../board/scene.js"
 * @import { Model } from "../common/kernel.js"
 * @import { BalanceScene } from "./balance.js"
 * @import { Seat } from "./seats.js"
 *
 * @typedef {{text: string, fatal: boolean, tiles: Tile[]}} Problem
 * @typedef {{name: string, briefing: string, ground: Ground, pieces: Piece[], seats: Seat[], problems: Problem[],
 *   ais: string[], file: string | null, unsaved: boolean, canUndo: boolean, canRedo: boolean, canRecover: boolean
 * }} EditorScene
 */

const NO_GROUND = { grid: ["."], hp: {}, seats: 2 };

class Editor {
  root = make("div", "viewer editor");
  /** As tools/editor/scenes.py makes it. @type {EditorScene | null} */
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
  #unsaved = make("span", "warning editor-unsaved", "Not saved");
  #balance = new BalancePanel((action) => this.#ask(action));
  #watch = editorButton("Watch AIs play", () => this.#play(false));
  #join = editorButton("Play it yourself", () => this.#play(true), "primary");
  #recovery = make(
    "div",
    "editor-bar editor-recovery",
    make("span", "warning", "An earlier editor of this map has changes that were not saved."),
    editorButton("Bring them here", () => this.#ask("recover")),
  );
  #kernel;
  #board;

  /** @param {Model} model @param {HTMLElement} host */
  constructor(model, host) {
    this.#kernel = new KernelLink(model);
    const settings = [this.#name, this.#width, this.#height, this.#players].map(({ label }) => label);
    const gap = () => make("span", "editor-gap");
    const games = [this.#balance.button, this.#watch, this.#join];
    this.#recovery.hidden = true;
    this.root.append(
      this.#kernel.notice,
      make("div", "editor-bar", ...settings, gap(), this.#undo, this.#redo),
      make("div", "editor-body", this.#tools.element, make("div", "main", this.#stage, this.#where)),
      // What comes and goes is last, so that no button moves between the press and the release of a click.
      make("div", "editor-bar", this.#file.label, this.#save, this.#unsaved, gap(), ...games),
      this.#said,
      make("details", "editor-mission", make("summary", "", "Seats and objectives"), this.#seats, this.#briefing.label),
      this.#problems,
      this.#recovery,
      this.#balance.element,
    );
    /** @type {Record<string, () => void>} */
    const keys = { "Ctrl+z": () => this.#ask("undo"), "Ctrl+Shift+z": () => this.#ask("redo") };
    takeKeys(this.root, (chord) => keys[chord]);
    host.append(this.root);
    const onTheme = themeRoot(this.root);
    this.#board = new Board(this.#stage, NO_GROUND, (theme, dark) => {
      onTheme(theme, dark);
      this.#tools.setTheme(theme);
    });
    this.#followPointer(Object.assign(this.#board.canvas, { role: "img", ariaLabel: "The map" }));
    this.#kernel.on(
      "msg:custom",
      (/** @type {{type: string, scene: EditorScene}} */ { type, scene }) => type === "show" && this.#show(scene),
    );
    this.#kernel.on(
      "msg:custom",
      (/** @type {{type: string, scene: BalanceScene | null}} */ { type, scene }) =>
        type === "balance" && this.#balance.show(scene),
    );
    this.#ask("scene").then((scene) => scene && this.#show(scene));
    this.#ask("report_judging");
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

  /** What the user is typing stays, unless it was `refused`. @param {EditorScene} scene */
  #show(scene, refused = false) {
    if (scene.file !== this.#scene?.file) this.#file.show(scene.file, true);
    if (scene.unsaved && !this.#scene?.unsaved) this.#said.replaceChildren();
    this.#unsaved.style.visibility = scene.unsaved ? "visible" : "hidden";
    this.#recovery.hidden = !scene.canRecover;
    this.#scene = scene;
    const { name, briefing, ground, seats, problems } = scene;
    const [width, height] = [ground.grid[0].length, ground.grid.length];
    const fields = [this.#name, this.#briefing, this.#width, this.#height, this.#players];
    const values = [name, briefing, width, height, seats.length];
    for (const [i, field] of fields.entries()) field.show(values[i], refused);
    const stem =
      name
        .toLowerCase()
        .match(/[\p{L}\p{N}]+/gu)
        ?.join("_") ?? "map";
    this.#file.input.placeholder = scene.file ?? `${stem}.toml`;
    [this.#undo.disabled, this.#redo.disabled] = [!scene.canUndo, !scene.canRedo];
    const unplayable = problems.some(({ fatal }) => fatal);
    for (const button of [this.#save, this.#balance.button, this.#watch, this.#join]) button.disabled = unplayable;
    this.#problems.replaceChildren(
      ...problems.map(({ text, fatal }) => make("div", fatal ? "error" : "warning", text)),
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
          for (const [order, [x, y]] of sites.entries()) {
            drawText(pen, `#${order + 1}`, x + 0.22, y + 0.16, 0.28, theme.ink, theme.paper);
          }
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

  #resize() {
    this.#ask("resize", { width: this.#width.input.valueAsNumber, height: this.#height.input.valueAsNumber });
  }

  /** @param {string} path @param {boolean} overwrite */
  async #saveAs(path, overwrite) {
    // The editor's own file goes unnamed, as the kernel may have changed its folder since it gave the name.
    const answer = await this.#ask("save", { path: path === this.#scene?.file ? null : path, overwrite });
    if (answer?.saved) this.#said.replaceChildren(`Saved as ${answer.saved}`);
    if (!answer?.objection) return;
    const replace = editorButton("Replace it", () => this.#saveAs(path, true));
    this.#said.replaceChildren(make("span", "warning", `${path} ${answer.objection}. `), replace);
  }

  /** @param {boolean} human */
  async #play(human) {
    const playing = this.#ask("play", { human });
    this.#said.replaceChildren(make("span", "muted", "Playing…"));
    const outcome = await playing;
    if (outcome) this.#said.replaceChildren(outcome);
  }
}

export default {
  /** @param {{model: Model, el: HTMLElement}} context */
  render({ model, el }) {
    const editor = new Editor(model, el);
    return () => editor.destroy();
  },
};
