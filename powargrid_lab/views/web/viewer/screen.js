// Everything that the viewer shows of one moment: the board, and the panels around it.

import { Board } from "../board/board.js";
import { decisionsOf } from "../board/candidates.js";
import { drawBrackets, drawCorners, drawFrame, drawHeat } from "../board/overlays.js";
import { positionAfter, sameTile } from "../board/scene.js";
import { drawSketch } from "../board/sketch.js";
import { make, seatBadge } from "../common/dom.js";
import { themeRoot } from "../common/theme.js";
import { FieldOverlay } from "./fields.js";
import { ranking, tileDetails } from "./inspector.js";
import { ordersPanel } from "./mission.js";
import { captionLine, colourBar, consoleLine, decisionChips, decisionKey, marksKey, playersTable } from "./panels.js";
import { OptionMenu, scoresOf } from "./scores.js";
import { WeightsPanel } from "./weights.js";

/**
 * @import { Picture } from "../board/board.js"
 * @import { Decision, Scores, Setting, Tile, Turn } from "../board/scene.js"
 *
 * @typedef {object} Shown
 * @property {Setting} setting
 * @property {Turn | null} turn the turn of the latest step, if there has been one
 * @property {number} done how many of its steps
 * @property {Decision[]} decisions those that can be picked
 * @property {string | null} result
 *
 * @typedef {object} Layer What a human's turn adds to the board.
 * @property {(pen: import("../board/pieces.js").Pen) => void} under
 * @property {(pen: import("../board/pieces.js").Pen) => void} over
 * @property {(tile: Tile | null) => void} hover
 * @property {(tile: Tile | null, event: MouseEvent) => boolean} click tells whether it took the click
 */

/** Its `top` goes above the viewer's buttons, and its `bottom` below them. */
export class MatchScreen {
  /** @type {Decision | null} */
  decision = null;
  /** @type {Layer | null} */
  layer = null;
  /** What to go back to, while a hint is on show. @type {Shown | null} */
  #beforeHint = null;
  /** The picked decision as the sliders score it, narrowed to any option. @type {Scores | null} */
  #weighed = null;
  /** @type {Tile[]} */
  #tinted = [];
  /** @type {Partial<Picture>} */
  #frame = {};
  /** @type {Tile | null} */
  #hovered = null;
  /** @type {Tile | null} */
  #pinned = null;
  #status = make("div", "status");
  #orders = make("div", "");
  #caption = make("div", "caption");
  #players = make("div", "players");
  #heading = make("div", "heading");
  #chips = make("div", "decisions");
  #inspector = make("div", "inspector");
  #console = make("div", "console");
  #weights = new WeightsPanel(() => this.#showScores());
  #options = new OptionMenu(() => this.#showScores());
  #field;
  #shown;
  #root;
  #board;
  #onPick;
  #openRoute;

  /** @param {HTMLElement} root @param {import("./playhead.js").Branch} branch
   * @param {(decision: Decision | null) => void} onPick */
  constructor(root, branch, onPick) {
    const setting = branch.setting();
    this.#root = root;
    this.#openRoute = branch.openRoute;
    this.#shown = /** @type {Shown} */ ({ setting, turn: null, done: 0, decisions: [], result: null });
    this.position = setting.start;
    this.#onPick = onPick;
    this.#field = new FieldOverlay(
      setting,
      branch.field,
      () => onPick(null),
      () => this.#inspect(),
    );
    const { grid } = setting.ground;
    const stage = make("div", grid.length > 32 ? "stage large" : "stage");
    stage.style.aspectRatio = `${grid[0].length + 1} / ${grid.length + 1}`;
    this.#board = new Board(stage, setting.ground, themeRoot(root));
    this.#followPointer(this.#board.canvas);
    this.#board.canvas.role = "img";
    this.#console.role = "log";

    const { map, seed, name, outcome } = setting;
    const detail = make("span", "muted", name ? ` on ${map}` : ` seed ${seed}`);
    const title = make("div", "title", make("b", "", name ?? map), detail);
    const panels = [this.#players, this.#field.menus, this.#heading, this.#chips, this.#options.element];
    const side = make("div", "side", make("div", "panels", ...panels, this.#inspector));
    this.top = make(
      "div",
      "screen",
      make("div", "header", title, this.#status),
      outcome && Object.assign(make("div", "fate", make("span", "muted", "In the end: "), outcome), { title: outcome }),
      this.#orders,
      make("div", "body", make("div", "main", stage, this.#caption, this.#field.key), side),
    );
    this.bottom = make("div", "screen", this.#weights.element, this.#console);
    this.pick(null);
  }

  /** @param {Shown} shown */
  show(shown) {
    [this.#shown, this.#beforeHint] = [shown, null];
    this.pick(null);
    const { setting, turn, done } = shown;
    const ended = !turn || done > turn.steps.length;
    this.#field.show(setting, ended ? [(turn?.number ?? -1) + 1, 0] : [turn.number, done], this.position.mover);
    const messages = turn?.console.filter(({ step }) => step < done) ?? [];
    this.#console.replaceChildren(...messages.map(consoleLine));
    const latest = this.#console.lastElementChild;
    if (latest instanceof HTMLElement) this.#console.scrollTop = latest.offsetTop - 4;
  }

  /** Shows a decision on the position in which it was made; with null, the moment itself.
   * @param {Decision | null} decision */
  pick(decision) {
    if (!decision && this.#beforeHint) [this.#shown, this.#beforeHint] = [this.#beforeHint, null];
    const { turn, done } = this.#shown;
    [this.decision, this.#frame] = [decision, {}];
    this.position = turn ? positionAfter(turn, decision?.step ?? done) : this.#setting.start;
    this.#players.replaceChildren(playersTable(this.#setting, this.position, this.#states));
    this.#orders.replaceChildren(ordersPanel(this.#setting, this.position) ?? "");
    this.#showStatus();
    this.#showDecisions();
    const controls = [this.#weights.element, this.#options.element];
    if (controls.some((each) => each.contains(document.activeElement))) this.#root.focus({ preventScroll: true });
    this.#weights.show(decision);
    this.#options.show(decision);
    this.#field.key.hidden = Boolean(decision);
    this.#showScores();
  }

  /** Offers the decisions of an imagined turn, until none is picked.
   * @param {Turn} turn @param {number | null} first the number of the one to pick */
  advise(turn, first) {
    this.#beforeHint ??= this.#shown;
    const decisions = decisionsOf(turn, this.#setting.ground);
    this.#shown = { ...this.#shown, turn, done: turn.steps.length + 1, decisions };
    this.pick(decisions.find(({ number }) => number === first) ?? null);
  }

  /** Goes round the turn's decisions, and then to none; a hint's go round and round. @param {number} by */
  cycle(by) {
    const choices = [...(this.#beforeHint ? [] : [null]), ...this.#shown.decisions];
    this.pick(choices[(choices.indexOf(this.decision) + by + choices.length) % choices.length]);
  }

  /** Colours the ground of some tiles. @param {Tile[]} tiles */
  tint(tiles) {
    this.#tinted = tiles;
    this.#draw();
  }

  /** Draws a frame of an animation in place of the position. @param {Partial<Picture>} frame */
  animate(frame) {
    this.#frame = frame;
    this.#draw();
  }

  /** Keeps a tile in the inspector; with null, none. @param {Tile | null} tile */
  pin(tile) {
    this.#pinned = tile && this.#setting.ground.grid[tile[1]]?.[tile[0]] ? tile : null;
    this.#inspect();
  }

  destroy() {
    this.#board.destroy();
  }

  get #setting() {
    return this.#shown.setting;
  }

  /** By seat, the state in which the action or decision on show was made. */
  get #states() {
    const { turn, done } = this.#shown;
    const [number, latestStep] = [this.decision?.number ?? Infinity, this.decision?.step ?? done - 1];
    const states = new Map(turn?.states.map(({ player }) => [player, ""]));
    for (const { player, name, step, decision } of turn?.states ?? []) {
      if (step <= latestStep && decision <= number) states.set(player, name);
    }
    return states;
  }

  /** A script's marks and paths stay from when it draws them to the end of its turn. */
  get #drawings() {
    const { turn, done } = this.#shown;
    return turn?.drawings.filter(({ step }) => step <= (this.decision?.step ?? done - 1)) ?? [];
  }

  /** The action on show, if it is neither the end of a turn nor hidden by a heatmap. */
  get #step() {
    return this.decision ? undefined : this.#shown.turn?.steps[this.#shown.done - 1];
  }

  #showStatus() {
    const { round, mover } = this.position;
    const words =
      mover === null
        ? [make("b", "", this.#shown.result ?? "")]
        : [make("b", "", `Round ${round}`), " ", seatBadge(mover), `${this.#setting.labels[mover]} to move`];
    this.#status.replaceChildren(...words);
    this.#status.title = this.#status.textContent ?? "";
    this.#board.canvas.ariaLabel = `The board in round ${round}, with ${this.position.pieces.length} pieces`;
  }

  #showDecisions() {
    const { turn, done, decisions } = this.#shown;
    const whose = this.#beforeHint ? "Hint for " : "Decisions of ";
    this.#heading.replaceChildren(
      ...(turn ? [whose, seatBadge(turn.player), `in round ${turn.round}`] : ["Decisions"]),
    );
    if (this.#chips.contains(document.activeElement)) this.#root.focus({ preventScroll: true });
    const chips = decisionChips(decisions, done, this.decision, this.#onPick);
    this.#chips.replaceChildren(...(chips.length ? chips : [make("span", "muted", "None scored.")]));
    const picked = this.decision && chips[decisions.indexOf(this.decision)];
    if (picked) this.#chips.scrollTop = picked.offsetTop - this.#chips.clientHeight / 2 + picked.offsetHeight / 2;
  }

  #showScores() {
    const weighed = this.#weights.weigh();
    this.#weighed = weighed && scoresOf(weighed, this.#options.value);
    this.#showCaption();
    this.#inspect();
  }

  #showCaption() {
    const { turn } = this.#shown;
    if (this.#weighed) {
      const { heat, values, leaderWas } = this.#weighed;
      const label = values ? "value" : leaderWas ? "re-weighted" : "score";
      this.#caption.replaceChildren(heat ? colourBar(heat.legend, label) : "", decisionKey(this.#weighed));
    } else if (turn) {
      const step = this.#step;
      this.#caption.replaceChildren(captionLine(turn.player, step ?? turn.ending), marksKey(false, step?.paths ?? []));
    } else {
      this.#caption.replaceChildren(make("span", "muted", "The start of the match"));
    }
    this.#offerRoutes();
  }

  /** The routes on show that can be opened in the A* lab. Those of a hint are in no match. */
  get #routes() {
    return this.#openRoute && !this.#beforeHint ? ((this.#weighed ?? this.#step)?.paths ?? []) : [];
  }

  /** @param {import("../board/scene.js").Path | undefined} route */
  #open(route) {
    if (route && this.#shown.turn) this.#openRoute?.(this.#shown.turn.number, route.search);
  }

  /** Makes a button of each route's entry in the key. */
  #offerRoutes() {
    const entries = this.#caption.querySelectorAll(".pg-route");
    for (const [i, route] of this.#routes.entries()) {
      Object.assign(entries[i], {
        role: "button",
        tabIndex: 0,
        title: "Open this search in the A* lab",
        onclick: () => this.#open(route),
        onkeydown: (/** @type {KeyboardEvent} */ { key }) => void (key === "Enter" && this.#open(route)),
      });
    }
  }

  #inspect() {
    const tile = this.#hovered ?? this.#pinned;
    const hint = make("div", "muted", "Pick a decision to see its scores. Point at a tile, or click to keep it here.");
    const overview = () => (this.#weighed ? ranking(this.#weighed) : [hint]);
    const notes = this.#drawings.filter(({ name, tiles }) => name && tiles.some((each) => sameTile(each, tile)));
    this.#inspector.replaceChildren(
      ...(tile ? tileDetails(tile, this.#setting.ground, this.position.pieces, this.#weighed) : overview()),
      tile && !this.decision ? this.#field.describe(tile) : "",
      ...notes.slice(-20).map(({ kind, name }) => make("div", "drawn", `${kind}: ${name}`)),
    );
    this.#draw();
  }

  #draw() {
    const step = this.#step;
    const field = this.decision ? null : this.#field.heat;
    const { heat, chosen, paths } = this.#weighed ?? { heat: this.layer ? null : field, paths: step?.paths };
    const leader = this.#weighed?.leaderWas && this.#weighed.candidates[0][0];
    this.#board.draw({
      pieces: this.position.pieces,
      heat,
      chosen,
      paths,
      ...this.#frame,
      under: (pen) => {
        if (field && this.layer) drawHeat(pen, field); // without its numbers, which would be taken for prices
        pen.ctx.fillStyle = `${pen.theme.spark}70`;
        for (const [x, y] of this.decision ? [] : this.#tinted) pen.ctx.fillRect(x - 0.5, y - 0.5, 1, 1);
        if (this.#weighed) drawCorners(pen, this.#weighed.leaders);
        this.layer?.under(pen);
        this.#frame.under?.(pen);
      },
      sketch: (pen) => drawSketch(pen, this.#drawings),
      over: (pen) => {
        if (leader) drawFrame(pen, leader, pen.theme.chalk, 0.11);
        if (step?.tile) drawBrackets(pen, step.tile, step.ok ? pen.theme.muted : pen.theme.blast);
        for (const tile of [this.#pinned, this.#hovered]) if (tile) drawBrackets(pen, tile);
        this.layer?.over(pen);
        this.#frame.over?.(pen);
      },
    });
  }

  /** @param {HTMLCanvasElement} canvas */
  #followPointer(canvas) {
    const hover = (/** @type {Tile | null} */ tile) => {
      if (tile === this.#hovered || sameTile(tile, this.#hovered)) return;
      this.#hovered = tile;
      this.layer?.hover(tile);
      this.#inspect();
    };
    canvas.onpointermove = (event) => hover(this.#board.tileAt(event));
    canvas.onpointerleave = () => hover(null);
    let hadFocus = true;
    canvas.addEventListener("pointerdown", () => (hadFocus = this.#root.matches(":focus-within")));
    canvas.onclick = (event) => {
      const tile = this.#board.tileAt(event);
      const taken = this.layer?.click(tile, event);
      // On a heatmap, a click is for a tile's scores.
      if (!this.layer && !this.decision) {
        this.#open(this.#routes.find(({ tiles }) => tiles.some((each) => sameTile(each, tile))));
      }
      // The click that brings the keys here is not about the tile.
      if (taken || hadFocus) this.#pinned = taken || sameTile(tile, this.#pinned) ? null : tile;
      this.#root.focus({ preventScroll: true });
      this.#inspect();
    };
  }
}
