// The A* lab on a page: puts its parts together, and turns what the pointer does into requests.

import { sameTile } from "../board/scene.js";
import { make } from "../common/dom.js";
import { takeKeys } from "../common/keys.js";
import { labKey, SearchPlayer, TrialBar } from "./bars.js";
import { choiceRow, LabControls, textButton } from "./controls.js";
import { VALUE_LAYERS } from "./drawing.js";
import { LuaPanel } from "./editor.js";
import { LabPane } from "./pane.js";

/**
 * @import { Ask, LabScene } from "./scene.js"
 * @import { Tile } from "../board/scene.js"
 */

/** @type {Record<string, [label: string, title: string]>} */
const TOOLS = {
  move: ["Move", "Drag a start, a goal or a piece"],
  starts: ["Start", "Add a start, or take one away"],
  goals: ["Goal", "Add a goal, or take one away"],
  rock: ["Rock", "Paint obstacles"],
  water: ["Water", "Paint water, which stops paths but not shots"],
  enemy: ["Enemy", "Paint the enemy’s lines"],
  own: ["Own", "Paint your own lines"],
  forbidden: ["Forbid", "Paint tiles that the AI must never enter"],
  erase: ["Erase", "Clear tiles"],
};

export class LabView {
  #name = make("b", "name");
  #note = make("span", "lab-note");
  #boards = make("div", "lab-boards");
  #key = make("div", "lab-key");
  #problem = Object.assign(make("pre", "lab-problem lab-refusal"), { role: "alert" });
  #player = new SearchPlayer((step, settled) => this.#scrubbed(step, settled));
  /** @type {LabPane[]} */
  #panes = [];
  #tool = "move";
  /** @type {{at: Tile, to: Tile, busy: boolean} | null} what is being dragged: where it is, and where it should be */
  #held = null;
  /** @type {Tile | null} */
  #pointed = null;
  #frame = 0;
  #scene;
  /** @type {Ask} */
  #ask;
  #controls;
  #lua;
  #trial;

  /** @param {HTMLElement} host @param {LabScene} scene @param {Ask} ask */
  constructor(host, scene, ask) {
    this.#scene = scene;
    this.#ask = async (action, details, showMistake = true) => {
      const mistake = await ask(action, details);
      this.#problem.textContent = showMistake ? mistake : "";
      return mistake;
    };
    this.#controls = new LabControls(scene, this.#ask);
    this.#lua = new LuaPanel(scene, this.#ask, () => this.#trial.refresh());
    this.#trial = new TrialBar(this.#ask, this.#lua);
    const main = make("div", "lab-main", this.#boards, this.#key, this.#player.root);
    const body = make("div", "lab-body", main, this.#controls.root);
    const header = make("div", "lab-header", this.#name, this.#note, ...this.#tools());
    this.root = make("div", "viewer lab", header, body, this.#problem, this.#lua.root);
    if (scene.board.game) this.root.append(this.#trial.root);
    this.#listenToKeys();
    host.replaceChildren(this.root);
    this.update(scene, true);
  }

  /** @param {Partial<LabScene>} parts @param {boolean} settled whether the kernel has heard all that was done here */
  update(parts, settled) {
    const { step } = this.#scene.look;
    const scene = Object.assign(this.#scene, parts);
    if (parts.panes) this.#setPanes();
    else if (this.#player.playing || !settled) scene.look.step = step;
    if (parts.ground) for (const pane of this.#panes) pane.setGround(parts.ground);
    if (settled && parts.controls) this.#controls.show(scene);
    this.#trial.show(scene.trial);
    if (!parts.board) return;
    this.#lua.show(scene);
    const { name, game, placed } = scene.board;
    this.#name.textContent = name;
    this.#note.textContent = game && (placed.starts || placed.goals) ? "your ends, not the AI’s" : "";
    this.#player.show(scene.look.step, Math.max(...scene.panes.map((pane) => pane.expanded)));
    this.#draw();
  }

  /** Put the controls as the kernel has them, now that it has heard everything. */
  settle() {
    this.#controls.show(this.#scene);
  }

  destroy() {
    this.#player.stop();
    cancelAnimationFrame(this.#frame);
    for (const pane of this.#panes) pane.destroy();
    this.root.remove();
  }

  #tools() {
    const names = ["move", "starts", "goals", ...this.#scene.controls.brushes];
    /** @type {[string, string, string][]} */
    const choices = names.map((name) => [TOOLS[name][0], name, TOOLS[name][1]]);
    const tools = choiceRow("Tool", choices, (tool) => {
      this.#tool = tool;
      tools.show(tool);
    });
    tools.show(this.#tool);
    return [tools.root, textButton("Reset", "Put the board back as it was", () => this.#ask("reset"))];
  }

  #setPanes() {
    const { panes, ground } = this.#scene;
    this.#player.stop();
    while (this.#panes.length > panes.length) this.#panes.pop()?.destroy();
    while (this.#panes.length < panes.length) {
      const pane = new LabPane(ground, panes[this.#panes.length], {
        hover: (tile) => this.#hover(tile),
        press: (tile) => this.#press(tile),
        drag: (tiles) => this.#drag(tiles),
        theme: (dark) => (this.root.dataset.theme = dark ? "dark" : "light"),
      });
      this.#panes.push(pane);
      this.#boards.append(pane.root);
    }
    for (const [i, pane] of this.#panes.entries()) pane.setSearch(panes[i]);
    this.root.dataset.panes = String(panes.length);
  }

  /** Both boards share one scale of colours. */
  #draw() {
    const { layer } = this.#scene.look;
    const spans = VALUE_LAYERS.includes(layer) ? this.#panes.map((pane) => pane.span(layer)) : [];
    const span = [Math.min(...spans.map(([low]) => low)), Math.max(...spans.map(([, high]) => high))];
    for (const pane of this.#panes) pane.draw(this.#scene, span, this.#pointed);
    this.#key.replaceChildren(...labKey(this.#scene, span));
  }

  /** @param {number | null} step @param {boolean} settled */
  #scrubbed(step, settled) {
    if (step !== this.#scene.look.step) {
      this.#scene.look.step = step;
      this.#draw();
    }
    if (settled) this.#ask("set", { step });
  }

  /** @param {Tile | null} tile */
  #hover(tile) {
    if (tile === this.#pointed || sameTile(tile, this.#pointed)) return;
    this.#pointed = tile;
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#draw());
  }

  /** @param {Tile} tile */
  #press(tile) {
    this.#held = null;
    if (this.#tool === "move") this.#grab(tile);
    else if (this.#tool === "starts" || this.#tool === "goals") this.#ask("place", { kind: this.#tool, tile });
    else this.#drag([tile]);
  }

  /** Takes hold of the nearest thing that can move. On a large board a mark is wider than its tile.
   * @param {Tile} tile */
  #grab([x, y]) {
    const { ground, panes, board } = this.#scene;
    const [width, height] = [ground.grid[0].length, ground.grid.length];
    /** @type {Tile[]} */
    const ends = [...panes[0].starts, ...panes[0].goals].map((at) => [at % width, Math.floor(at / width)]);
    /** @type {Tile[]} */
    const pieces = board.game ? board.pieces.map((piece) => [piece[0], piece[1]]) : [];
    const things = [...ends, ...pieces];
    const away = (/** @type {number[]} */ thing) => Math.hypot(thing[0] - x, thing[1] - y);
    const reach = Math.max(width, height) / 45;
    const [at] = things.filter((thing) => away(thing) <= reach).sort((a, b) => away(a) - away(b));
    if (at) this.#held = { at, to: at, busy: false };
  }

  /** @param {Tile[]} tiles */
  async #drag(tiles) {
    const held = this.#held;
    if (this.#scene.controls.brushes.includes(this.#tool)) this.#ask("paint", { brush: this.#tool, tiles });
    if (!held) return;
    held.to = tiles[tiles.length - 1];
    if (held.busy) return;
    held.busy = true;
    // A thing that cannot stand under the pointer waits where it is.
    for (let tried = held.at; !sameTile(held.to, tried); ) {
      tried = held.to;
      if (sameTile(tried, held.at) || !(await this.#ask("move", { old: held.at, new: tried }, false))) held.at = tried;
    }
    held.busy = false;
  }

  #listenToKeys() {
    const player = this.#player;
    /** @type {Record<string, () => void>} */
    const keys = {
      Space: () => player.toggle(),
      ArrowLeft: () => player.by(-1),
      ArrowRight: () => player.by(1),
      Home: () => player.go(0),
      End: () => player.go(Infinity),
    };
    // Space still presses a button or opens a section that has the focus.
    const pressable = (/** @type {unknown} */ target) => target instanceof Element && target.matches("button, summary");
    takeKeys(this.root, (chord, { target }) => !(chord === "Space" && pressable(target)) && keys[chord]);
  }
}
