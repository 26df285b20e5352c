// The debugger: a script's source beside the board in mid-turn. The other half is views/widgets/code_widgets.py.

import { Board } from "../board/board.js";
import { drawBrackets } from "../board/overlays.js";
import { drawSketch } from "../board/sketch.js";
import { make, seatBadge } from "../common/dom.js";
import { KernelLink } from "../common/kernel.js";
import { takeKeys } from "../common/keys.js";
import { Listing } from "../common/listing.js";
import { themeRoot } from "../common/theme.js";
import { tileDetails } from "../viewer/inspector.js";
import { captionLine, playersTable } from "../viewer/panels.js";
import { VariablePanes } from "./variables.js";

/**
 * @import { Model } from "../common/kernel.js"
 * @import { Caption, Drawing, Message, Path, Position, Tile } from "../board/scene.js"
 *
 * @typedef {object} Pause As views/scenes/pause_scene.py makes it.
 * @property {number} turn
 * @property {number} round
 * @property {number} player
 * @property {string} reason
 * @property {string} status
 * @property {number} level
 * @property {[file: string, line: number, name: string][]} stack
 * @property {[string, string][]} locals
 * @property {[string, string][]} upvalues
 * @property {[string, string][]} watches
 * @property {Position} position
 * @property {(Caption & {tile: Tile | null}) | null} action
 * @property {Path[]} paths
 * @property {Drawing[]} drawings
 * @property {Message[]} console
 */

const DEBUG_COMMANDS = [
  { name: "resume", label: "Continue", key: "c", runs: true },
  { name: "step_over", label: "Step over", key: "n", runs: true },
  { name: "step_in", label: "Step in", key: "s", runs: true },
  { name: "step_out", label: "Step out", key: "o", runs: true },
  { name: "restart", label: "Restart", key: "r", runs: false },
  { name: "reload", label: "Reload script", key: "l", runs: false },
];

class DebuggerView {
  root = make("div", "viewer debugger");
  #title = make("div", "title");
  #status = Object.assign(make("div", "pause-status"), { role: "status" });
  #problem = Object.assign(make("pre", "problem"), { role: "alert" });
  #files = Object.assign(make("select", "speed files"), { ariaLabel: "File" });
  #listing = new Listing((line) => this.#toggleBreakpoint(line));
  #panes = new VariablePanes((name, ...details) => this.#command(name, ...details));
  #players = make("div", "players");
  #caption = make("div", "caption");
  #listed = "";
  /** @type {Tile | null} */
  #hovered = null;
  #buttons;
  #board;
  #kernel;
  #model;

  /** @param {Model} model */
  constructor(model) {
    this.#model = model;
    this.#kernel = new KernelLink(model);
    this.#buttons = DEBUG_COMMANDS.map(({ name, label, key }) => {
      const button = make("button", `word-button ${name}`, label);
      const title = `${label} (${key.toUpperCase()})`;
      return Object.assign(button, { type: "button", title, onclick: () => this.#command(name) });
    });
    this.#files.onchange = () => this.#command("open_file", this.#files.value);
    const stage = make("div", "stage");
    this.#board = new Board(stage, model.get("_setting").ground, themeRoot(this.root));
    this.#board.canvas.role = "img";
    this.#board.canvas.onpointermove = (event) => this.#hover(this.#board.tileAt(event));
    this.#board.canvas.onpointerleave = () => this.#hover(null);

    const source = make("div", "pane", make("div", "pane-title", this.#files), this.#listing.element);
    this.root.append(
      this.#kernel.notice,
      make("div", "header", this.#title),
      make("div", "debug-bar", ...this.#buttons, this.#status),
      this.#problem,
      make("div", "debug-body", source, make("div", "pane", this.#players, stage, this.#caption)),
      this.#panes.element,
    );
    this.#listenForKeys();
    this.#kernel.on("change:_source", () => this.#showSource());
    this.#kernel.on("change:_pause", () => this.#showPause());
    this.#kernel.on("change:_setting", () => this.#showPause());
    this.#showSource();
    this.#showPause();
  }

  destroy() {
    this.#kernel.destroy();
    this.#board.destroy();
    this.root.remove();
  }

  /** @returns {Pause} */
  get #pause() {
    return this.#model.get("_pause");
  }

  /** @param {string} name @param {...unknown} details */
  async #command(name, ...details) {
    this.#problem.textContent = "";
    this.root.ariaBusy = "true";
    try {
      return await this.#kernel.ask({ name, details });
    } catch (error) {
      this.#problem.textContent = error instanceof Error ? error.message : String(error);
    } finally {
      this.root.ariaBusy = "false";
    }
  }

  /** @param {number} line */
  #toggleBreakpoint(line) {
    const { file, breakpoints } = this.#model.get("_source");
    this.#command(breakpoints.includes(line) ? "clear_break" : "break_at", file, line);
  }

  #showSource() {
    const { files, file, lines, breakpoints } = this.#model.get("_source");
    this.#files.replaceChildren(...files.map((/** @type {string} */ name) => new Option(name, name)));
    this.#files.value = file;
    const listed = [file, ...lines].join("\n");
    if (listed !== this.#listed) {
      if (this.#listing.element.contains(document.activeElement)) this.root.focus({ preventScroll: true });
      this.#listed = listed;
      this.#listing.fill(lines);
      this.#pointAtLine();
    }
    this.#listing.showBreakpoints(breakpoints);
  }

  #pointAtLine() {
    const [file, line] = this.#pause.stack[this.#pause.level] ?? [];
    this.#listing.point(file === this.#model.get("_source").file ? line : null);
  }

  #showPause() {
    const [pause, setting] = [this.#pause, this.#model.get("_setting")];
    const when = make("span", "muted", ` turn ${pause.turn}, round ${pause.round}, on ${setting.map}`);
    this.#title.replaceChildren(seatBadge(pause.player), make("b", "", setting.labels[pause.player]), when);
    this.#status.textContent = pause.status;
    this.root.dataset.reason = pause.reason;
    const ended = pause.reason === "fault" || pause.reason === "finished";
    for (const [index, { runs }] of DEBUG_COMMANDS.entries()) this.#buttons[index].ariaDisabled = String(runs && ended);
    this.#players.replaceChildren(playersTable(setting, pause.position));
    this.#board.canvas.ariaLabel = `The board in mid-turn, with ${pause.position.pieces.length} pieces`;
    this.#panes.show(pause);
    this.#pointAtLine();
    this.#hover(this.#hovered);
  }

  /** @param {Tile | null} tile */
  #hover(tile) {
    this.#hovered = tile;
    const { position, action, player, paths, drawings } = this.#pause;
    const latest = action ? captionLine(player, action) : make("span", "muted", "No action yet in this turn");
    const { ground } = this.#model.get("_setting");
    this.#caption.replaceChildren(...(tile ? tileDetails(tile, ground, position.pieces, null) : [latest]));
    this.#board.draw({
      pieces: position.pieces,
      paths,
      sketch: (pen) => drawSketch(pen, drawings),
      over: (pen) => {
        if (action?.tile) drawBrackets(pen, action.tile, action.ok ? pen.theme.muted : pen.theme.blast);
        if (tile) drawBrackets(pen, tile);
      },
    });
  }

  #listenForKeys() {
    takeKeys(this.root, (chord) => {
      const command = DEBUG_COMMANDS.find(({ key }) => key === chord);
      return command && (() => this.#command(command.name));
    });
  }
}

export default {
  /** @param {{model: Model, el: HTMLElement}} context */
  render({ model, el }) {
    const view = new DebuggerView(model);
    el.append(view.root);
    return () => view.destroy();
  },
};
