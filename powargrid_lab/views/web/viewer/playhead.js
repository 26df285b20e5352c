// Where in a match the viewer is, and moving about in it.

/**
 * @import { Moment, Progress, Setting, Turn } from "../board/scene.js"
 *
 * @typedef {object} Branch
 * @property {() => Setting} setting
 * @property {() => Progress} progress
 * @property {(number: number) => Promise<Turn>} turn
 * @property {import("./fields.js").FieldSource} field
 * @property {(turn: number, search: number) => unknown} [openRoute] shows a turn's search in the A* lab
 *
 * @typedef {object} Source Where a match, or two, come from: a kernel, or the page itself.
 * @property {Branch[]} branches
 * @property {() => import("./chances.js").Chances | null} chances
 * @property {(name: Unit | "reload" | "retry") => Promise<boolean>} [command] changes the match, has the viewer
 *   `show` the new moment, and tells whether a script was replaced
 * @property {(moment: Moment) => Promise<void>} [viewed] hears where the user has moved to
 *
 * @typedef {"action" | "turn"} Unit
 */

/** A place in a match, as the number of steps since its start. Two branches keep pace turn by turn. */
export class Playhead {
  at = 0;
  #source;

  /** @param {Source} source */
  constructor(source) {
    this.#source = source;
  }

  /** How many steps the match has had. */
  get last() {
    return this.#startOf(Infinity);
  }

  /** Whether there is more to see, if need be by playing on. */
  get hasNext() {
    const { result, waiting } = this.#source.branches[0].progress();
    return this.at < this.last || Boolean(this.#source.command && !result && !waiting);
  }

  /** The turn of the latest step, and how many of its steps are done. Before the first step, turn −1. */
  get place() {
    const { lengths } = this.#progress;
    let [turn, done] = [0, this.at];
    while (done > lengths[turn]) done -= lengths[turn++];
    return { turn: done ? turn : -1, done };
  }

  /** The same place as Python counts it: the end of a turn is step 0 of the next. @returns {Moment} */
  get moment() {
    const { lengths, finished } = this.#progress;
    const { turn, done } = this.place;
    return turn < 0 || (turn < finished && done === lengths[turn]) ? [turn + 1, 0] : [turn, done];
  }

  /** @param {Moment} moment */
  indexOf([turn, step]) {
    return this.#startOf(turn) + step;
  }

  /** The place one unit on, or null if the match has not got that far. @param {Unit} unit */
  next(unit) {
    if (unit === "action") return this.at < this.last ? this.at + 1 : null;
    const [turn] = this.moment;
    return turn < this.#progress.finished ? this.#startOf(turn + 1) : null;
  }

  /** @param {Unit} unit */
  previous(unit) {
    return unit === "action" ? Math.max(0, this.at - 1) : this.at - this.place.done;
  }

  /** The `place` in one branch, which waits at the end of its turn, or its game, for the other.
   * @param {Branch} branch */
  placeIn(branch) {
    const [{ turn, done }, { lengths }] = [this.place, branch.progress()];
    if (turn >= lengths.length) return { turn: lengths.length - 1, done: lengths.at(-1) ?? 0 };
    return { turn, done: Math.min(done, lengths[turn] ?? 0) };
  }

  get #progress() {
    const all = this.#source.branches.map((branch) => branch.progress());
    const length = Math.max(...all.map(({ lengths }) => lengths.length));
    return {
      lengths: Array.from({ length }, (_, turn) => Math.max(...all.map(({ lengths }) => lengths[turn] ?? 0))),
      finished: Math.max(...all.map(({ finished }) => finished)),
    };
  }

  /** @param {number} turn */
  #startOf(turn) {
    return this.#progress.lengths.slice(0, turn).reduce((sum, steps) => sum + steps, 0);
  }
}
