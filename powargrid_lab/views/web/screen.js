// Everything that the viewer shows of one moment: the board, and the panels around it.

import { Board } from "./board.js";
import { make, seatBadge } from "./dom.js";
import { ranking, tileDetails } from "./inspector.js";
import { drawBrackets } from "./overlays.js";
import { captionLine, colourBar, consoleLine, decisionChips, marksKey, playersTable } from "./panels.js";
import { positionAfter, sameTile } from "./scene.js";

/**
 * @import { Picture } from "./board.js"
 * @import { Decision, Setting, Tile, Turn } from "./scene.js"
 *
 * @typedef {object} Shown
 * @property {Turn | null} turn the turn of the latest step, if there has been one
 * @property {number} done how many of its steps
 * @property {Decision[]} decisions those that can be picked
 * @property {string | null} result
 */

export class MatchScreen {
  root = make("div", "viewer");
  /** @type {Decision | null} */
  decision = null;
  /** @type {Shown} */
  #shown = { turn: null, done: 0, decisions: [], result: null };
  /** @type {Partial<Picture>} */
  #frame = {};
  /** @type {Tile | null} */
  #hovered = null;
  /** @type {Tile | null} */
  #pinned = null;
  #status = make("div", "status");
  #caption = make("div", "caption");
  #players = make("div", "players");
  #heading = make("div", "heading");
  #chips = make("div", "decisions");
  #inspector = make("div", "inspector");
  #console = make("div", "console");
  #problem = make("pre", "problem");
  #setting;
  #position;
  #board;
  #onPick;

  /** @param {Setting} setting @param {(decision: Decision | null) => void} onPick */
  constructor(setting, onPick) {
    this.#setting = setting;
    this.#position = setting.start;
    this.#onPick = onPick;
    const { grid } = setting.ground;
    const stage = make("div", grid.length > 32 ? "stage large" : "stage");
    stage.style.aspectRatio = `${grid[0].length + 1} / ${grid.length + 1}`;
    this.#board = new Board(stage, setting.ground, (theme, dark) => {
      this.root.dataset.theme = dark ? "dark" : "light";
      theme.sides.forEach((colour, seat) => this.root.style.setProperty(`--pg-side-${seat}`, colour));
    });
    this.#followPointer(this.#board.canvas);
    this.#board.canvas.role = "img";
    this.#console.role = "log";
    this.#problem.role = "alert";

    const title = make("div", "title", make("b", "", setting.map), make("span", "muted", ` seed ${setting.seed}`));
    const side = make("div", "side", make("div", "panels", this.#players, this.#heading, this.#chips, this.#inspector));
    this.controls = make("div", "controls");
    this.root.append(
      make("div", "header", title, this.#status),
      make("div", "body", make("div", "main", stage, this.#caption), side),
      this.controls,
      this.#problem,
      this.#console,
    );
  }

  /** @param {Shown} shown */
  show(shown) {
    this.#shown = shown;
    this.pick(null);
    const messages = shown.turn?.console.filter(({ step }) => step < shown.done) ?? [];
    this.#console.replaceChildren(...messages.map(consoleLine));
    const latest = this.#console.lastElementChild;
    if (latest instanceof HTMLElement) this.#console.scrollTop = latest.offsetTop - 4;
  }

  /** Shows a decision on the position in which it was made; with null, the moment itself.
   * @param {Decision | null} decision */
  pick(decision) {
    const { turn, done } = this.#shown;
    [this.decision, this.#frame] = [decision, {}];
    this.#position = turn ? positionAfter(turn, decision?.step ?? done) : this.#setting.start;
    this.#players.replaceChildren(playersTable(this.#setting, this.#position));
    this.#showStatus();
    this.#showDecisions();
    this.#showCaption();
    this.#inspect();
  }

  /** Draws a frame of an animation in place of the position. @param {Partial<Picture>} frame */
  animate(frame) {
    this.#frame = frame;
    this.#draw();
  }

  unpin() {
    this.#pinned = null;
    this.#inspect();
  }

  /** @param {string} text empty to take the last one away */
  showProblem(text) {
    this.#problem.textContent = text;
  }

  destroy() {
    this.#board.destroy();
    this.root.remove();
  }

  /** The action on show, if it is neither the end of a turn nor hidden by a heatmap. */
  get #step() {
    return this.decision ? undefined : this.#shown.turn?.steps[this.#shown.done - 1];
  }

  #showStatus() {
    const { round, mover } = this.#position;
    const words =
      mover === null
        ? [make("b", "", this.#shown.result ?? "")]
        : [make("b", "", `Round ${round}`), " ", seatBadge(mover), `${this.#setting.labels[mover]} to move`];
    this.#status.replaceChildren(...words);
    this.#status.title = this.#status.textContent ?? "";
    this.#board.canvas.ariaLabel = `The board in round ${round}, with ${this.#position.pieces.length} pieces`;
  }

  #showDecisions() {
    const { turn, done, decisions } = this.#shown;
    this.#heading.replaceChildren(
      ...(turn ? ["Decisions of ", seatBadge(turn.player), `in round ${turn.round}`] : ["Decisions"]),
    );
    if (this.#chips.contains(document.activeElement)) this.root.focus({ preventScroll: true });
    const chips = decisionChips(decisions, done, this.decision, this.#onPick);
    this.#chips.replaceChildren(...(chips.length ? chips : [make("span", "muted", "None scored.")]));
    const picked = this.decision && chips[decisions.indexOf(this.decision)];
    if (picked) this.#chips.scrollTop = picked.offsetTop - this.#chips.clientHeight / 2 + picked.offsetHeight / 2;
  }

  #showCaption() {
    const { turn } = this.#shown;
    if (this.decision) {
      const { heat, chosen, paths } = this.decision;
      this.#caption.replaceChildren(heat ? colourBar(heat.legend) : "", marksKey(chosen.length > 0, paths));
    } else if (turn) {
      const step = this.#step;
      this.#caption.replaceChildren(captionLine(turn.player, step ?? turn.ending), marksKey(false, step?.paths ?? []));
    } else {
      this.#caption.replaceChildren(make("span", "muted", "The start of the match"));
    }
  }

  #inspect() {
    const tile = this.#hovered ?? this.#pinned;
    const hint = make("div", "muted", "Pick a decision to see its scores. Point at a tile, or click to keep it here.");
    const overview = () => (this.decision ? ranking(this.decision) : [hint]);
    this.#inspector.replaceChildren(
      ...(tile ? tileDetails(tile, this.#setting.ground, this.#position.pieces, this.decision) : overview()),
    );
    this.#draw();
  }

  #draw() {
    const step = this.#step;
    const { heat, chosen, paths } = this.decision ?? { paths: step?.paths };
    this.#board.draw({
      pieces: this.#position.pieces,
      heat,
      chosen,
      paths,
      ...this.#frame,
      over: (pen) => {
        if (step?.tile) drawBrackets(pen, step.tile, step.ok ? pen.theme.muted : pen.theme.blast);
        for (const tile of [this.#pinned, this.#hovered]) if (tile) drawBrackets(pen, tile);
        this.#frame.over?.(pen);
      },
    });
  }

  /** @param {HTMLCanvasElement} canvas */
  #followPointer(canvas) {
    const hover = (/** @type {Tile | null} */ tile) => {
      if (tile === this.#hovered || sameTile(tile, this.#hovered)) return;
      this.#hovered = tile;
      this.#inspect();
    };
    canvas.onpointermove = (event) => hover(this.#board.tileAt(event));
    canvas.onpointerleave = () => hover(null);
    canvas.onclick = (event) => {
      const tile = this.#board.tileAt(event);
      this.#pinned = sameTile(tile, this.#pinned) ? null : tile;
      this.root.focus({ preventScroll: true });
      this.#inspect();
    };
  }
}
