// A hint, which lasts for the turn and keeps track of which of its moves have been made.

/**
 * @import { Options } from "./hand.js"
 * @typedef {{code: number, words: string, tile: import("../board/scene.js").Tile, done?: boolean}} AdvisedMove
 */

export class Advice {
  /** Whether the player has done something else, so that the rest may no longer be possible. */
  outdated = false;
  #asked;

  /** @param {string} ai @param {AdvisedMove[]} moves @param {Options} asked the position that it was given for */
  constructor(ai, moves, asked) {
    this.ai = ai;
    this.moves = moves;
    this.#asked = asked;
  }

  /** Ticks off the moves made, in any order. Returns whether it is still the hint's turn. @param {Options} options */
  follow({ stage, reached, made }) {
    if (stage !== "move" || reached[0] !== this.#asked.reached[0]) return false;
    const before = this.#asked.made;
    this.outdated = before.some((code, index) => made[index] !== code);
    for (const move of this.moves) move.done = false;
    for (const code of made.slice(before.length)) {
      const move = this.moves.find((each) => each.code === code && !each.done);
      if (move) move.done = true;
      else this.outdated = true;
    }
    return true;
  }
}
