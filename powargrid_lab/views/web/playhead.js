// Where in a match the viewer is, and moving about in it.

/**
 * @import { Moment, Progress, Setting, Turn } from "./scene.js"
 *
 * @typedef {object} Source Where a match comes from: a kernel, or the page itself.
 * @property {Setting} setting
 * @property {() => Progress} progress
 * @property {(number: number) => Promise<Turn>} turn
 * @property {(unit: Unit) => Promise<void>} [advance] plays on, and has the viewer `show` the new moment
 * @property {(moment: Moment) => Promise<void>} [viewed] hears where the user has moved to
 *
 * @typedef {"action" | "turn"} Unit
 */

/** A place in a match, as the number of steps since its start. */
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
    return this.at < this.last || Boolean(this.#source.advance && !this.#source.progress().result);
  }

  /** The turn of the latest step, and how many of its steps are done. Before the first step, turn −1. */
  get place() {
    const { lengths } = this.#source.progress();
    let [turn, done] = [0, this.at];
    while (done > lengths[turn]) done -= lengths[turn++];
    return { turn: done ? turn : -1, done };
  }

  /** The same place as Python counts it: the end of a turn is step 0 of the next. @returns {Moment} */
  get moment() {
    const { lengths, finished } = this.#source.progress();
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
    return turn < this.#source.progress().finished ? this.#startOf(turn + 1) : null;
  }

  /** @param {Unit} unit */
  previous(unit) {
    return unit === "action" ? Math.max(0, this.at - 1) : this.at - this.place.done;
  }

  /** @param {number} turn */
  #startOf(turn) {
    return this.#source.progress().lengths.slice(0, turn).reduce((sum, steps) => sum + steps, 0);
  }
}
