// A human's turn in hand: what clicks and keys mean. Prices, legality and ranges all come from the kernel.

import { DIRECTIONS } from "../board/pieces.js";
import { sameTile } from "../board/scene.js";
import { Advice } from "./advice.js";
import { HandBar, TOOLS } from "./bar.js";
import { drawAdvice, drawGhost, drawOffers, drawPrices, drawRange } from "./drawing.js";

/**
 * @import { Pen } from "../board/pieces.js"
 * @import { Moment, Tile } from "../board/scene.js"
 *
 * @typedef {[tool: string, x: number, y: number, price: number, legal: boolean]} Offer
 * @typedef {[x: number, y: number, hit: boolean][]} Range
 *
 * @typedef {object} Options What can be done at the match's latest moment.
 * @property {number} version goes back with each request, so that the kernel can refuse a stale one
 * @property {Moment} reached
 * @property {"move" | "paused" | "over"} stage `verdict` and `text` come with "over", and the rest with "move"
 * @property {string} goal
 * @property {string} verdict
 * @property {string} text
 * @property {number} player
 * @property {number} power
 * @property {Offer[]} offers
 * @property {Record<string, number>} bases each tool's price next to a plant
 * @property {Record<string, Range>} ranges
 * @property {boolean} undoable
 * @property {number[]} made the codes of this turn's moves
 * @property {{effects: string, fate: "win" | "loss" | "draw" | "out" | null, verdict: string}} forecast
 */

export class Hand {
  /** Those of the position on show. @type {Options | null} */
  #options = null;
  #latest = false;
  #asking = false;
  #tool = "line";
  #direction = "south";
  /** Where a cannon stands while it is being aimed. @type {Tile | null} */
  #site = null;
  /** @type {Tile | null} */
  #hovered = null;
  /** The side of the cannon that the pointer was last on. @type {string | null} */
  #pointing = null;
  /** This turn's latest hint. @type {Advice | null} */
  #advice = null;
  #viewer;
  #bar;
  #send;

  /** @param {import("../viewer/viewer.js").Viewer} viewer @param {string[]} advisers
   * @param {(request: object) => Promise<any>} send */
  constructor(viewer, advisers, send) {
    this.#viewer = viewer;
    this.#send = send;
    this.#bar = new HandBar(viewer.root, advisers, {
      choose: (tool) => this.#choose(tool),
      rotate: () => this.#aim(DIRECTIONS[(DIRECTIONS.indexOf(this.#direction) + 1) % 4]),
      cancel: () => this.#choose(this.#tool),
      undo: () => this.#live && this.#ask({ name: "undo" }),
      hint: (ai) => this.#hint(ai),
      end: () => this.#end(),
      skip: () => this.#options && viewer.visit(this.#options.reached, null),
      playOn: () => this.#options?.stage === "paused" && this.#ask({ name: "play" }),
    });
    viewer.screen.top.firstElementChild?.after(this.#bar.goal);
    viewer.screen.top.after(this.#bar.element);
    viewer.root.classList.add("pg-playing");
    viewer.screen.layer = {
      under: (pen) => this.#drawUnder(pen),
      over: (pen) => this.#drawOver(pen),
      hover: (tile) => this.#hover(tile),
      click: (tile, event) => this.#click(tile, event),
    };
  }

  /** @param {Options} options @param {boolean} latest whether the board shows the position that they are for */
  show(options, latest) {
    [this.#options, this.#latest, this.#site] = [options, latest, null];
    if (!this.#advice?.follow(options)) this.#advice = null;
    this.#bar.refuse("");
    this.#update();
  }

  /** The options, while a move can be made in the position on show. */
  get #live() {
    return this.#latest && this.#options?.stage === "move" ? this.#options : null;
  }

  /** The same, unless a heatmap covers the board. */
  get #open() {
    return this.#viewer.screen.decision ? null : this.#live;
  }

  #update() {
    if (!this.#options) return;
    this.#bar.update(this.#options, this.#latest, this.#tool, Boolean(this.#site));
    this.#bar.advise(this.#advice);
    this.#viewer.screen.animate({});
  }

  /** @param {string} tool */
  #choose(tool) {
    [this.#tool, this.#site] = [tool, null];
    this.#bar.refuse("");
    if (this.#live) this.#viewer.screen.pick(null);
    this.#update();
  }

  /** @param {string} direction */
  #aim(direction) {
    this.#direction = direction;
    this.#update();
  }

  /** The pointer aims only as it comes to another side of the cannon, so that it does not undo a turn by key.
   * @param {Tile | null} tile */
  #hover(tile) {
    this.#hovered = tile;
    if (!this.#site || !tile || sameTile(tile, this.#site)) return;
    const [across, down] = [tile[0] - this.#site[0], tile[1] - this.#site[1]];
    const side = DIRECTIONS[Math.abs(across) > Math.abs(down) ? (across > 0 ? 1 : 3) : down > 0 ? 2 : 0];
    if (side !== this.#pointing) this.#direction = this.#pointing = side;
  }

  /** The offer that a click on a tile would take. Any tool but overcharge charges a weapon. @param {Tile | null} tile */
  #offerAt(tile) {
    const here = this.#open?.offers.filter(([, x, y]) => sameTile([x, y], tile)) ?? [];
    const find = (/** @type {string} */ wanted) => here.find(([tool]) => tool === wanted);
    return find(this.#tool) ?? (this.#tool === "overcharge" ? undefined : find("charge"));
  }

  /** Returns whether the click was the player's, and not the inspector's. @param {Tile | null} tile
   * @param {MouseEvent} event */
  #click(tile, event) {
    if (!this.#live || !tile) return false;
    const previewed = this.#direction;
    if (!sameTile(tile, this.#hovered)) {
      this.#pointing = null; // a finger does not hover first
      this.#hover(tile);
    }
    const [tool, , , , legal] = this.#offerAt(tile) ?? [this.#tool];
    if (!this.#open) {
      this.#choose(this.#tool); // the heatmap may be of a position some moves on, so this only puts it away
    } else if (this.#site && this.#direction !== previewed) {
      this.#update(); // this tap aims, and the next one builds
    } else if (this.#site) {
      this.#ask({ name: "act", move: ["build", ...this.#site, "cannon", this.#direction] });
    } else if (tool === "cannon" && legal) {
      [this.#site, this.#pointing] = [tile, null];
      this.#bar.refuse("");
      this.#update();
    } else if (event.detail < 2 || this.#tool === "charge") {
      const move = TOOLS[tool].builds ? ["build", ...tile, tool, this.#direction] : [tool, ...tile];
      this.#ask({ name: "act", move });
    }
    return true;
  }

  #end() {
    if (this.#site) this.#bar.refuse("Click to build the cannon, or press Esc, before you end the turn.");
    else if (this.#live) this.#ask({ name: "end" });
  }

  /** @param {string} ai */
  async #hint(ai) {
    const asked = this.#live;
    const answer = asked && (await this.#ask({ name: "hint", ai }));
    if (!asked || !answer?.turn || asked.version !== this.#live?.version) return;
    /** @type {import("../board/scene.js").Turn} */
    const turn = answer.turn;
    this.#site = null;
    this.#viewer.advise(turn, answer.decision);
    this.#advice = new Advice(ai, answer.moves, asked);
    this.#bar.refuse("");
    this.#update();
  }

  /** One request at a time, for the version on show. @param {object} request */
  async #ask(request) {
    if (this.#asking) return null;
    this.#asking = true;
    this.#bar.element.ariaBusy = "true";
    try {
      const answer = await this.#send({ ...request, version: this.#options?.version });
      if (answer.refusal) this.#bar.refuse(answer.refusal);
      return answer;
    } catch (error) {
      this.#bar.refuse(error instanceof Error ? error.message : String(error));
      return null;
    } finally {
      this.#asking = false;
      this.#bar.element.ariaBusy = "false";
    }
  }

  /** The offers to mark on the board. */
  get #marked() {
    return this.#site ? [] : (this.#open?.offers.filter(([tool]) => tool === this.#tool) ?? []);
  }

  /** @param {Pen} pen */
  #drawUnder(pen) {
    const [options, tile] = [this.#open, this.#site ?? this.#hovered];
    if (!options) return;
    drawOffers(pen, this.#marked, options.player);
    const planned = { tower: `${tile},tower`, cannon: `${tile},${this.#direction}` }[this.#tool] ?? "";
    drawRange(pen, options.ranges[planned] ?? options.ranges[`${tile}`] ?? []);
  }

  /** @param {Pen} pen */
  #drawOver(pen) {
    const [options, tile] = [this.#open, this.#site ?? this.#hovered];
    if (!options) return;
    const offer = this.#offerAt(tile);
    if (offer && TOOLS[offer[0]].builds) drawGhost(pen, offer, options.player, this.#direction);
    const others = this.#marked.filter((each) => each !== offer);
    drawPrices(pen, others, offer, this.#viewer.screen.position.pieces);
    if (this.#advice && !this.#advice.outdated) drawAdvice(pen, this.#advice.moves);
  }
}
