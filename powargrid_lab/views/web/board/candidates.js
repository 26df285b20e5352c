// A turn's decisions, read from the columns that views/scenes/candidates.py makes.

import { tileAtIndex } from "./scene.js";

/** @import { Candidate, CandidateGroup, Candidates, Decision, Ground, Turn } from "./scene.js" */

/** Each turn is read once, so that a decision stays the same object. @type {WeakMap<Turn, Decision[]>} */
const readDecisions = new WeakMap();

/** @param {Turn} turn @param {Ground} ground @returns {Decision[]} */
export function decisionsOf(turn, ground) {
  const decisions =
    readDecisions.get(turn) ??
    turn.decisions.map(({ columns, ...rest }) => ({ ...rest, candidates: readCandidates(columns, ground) }));
  readDecisions.set(turn, decisions);
  return decisions;
}

/** Best first. Of equals, the one that the script listed first leads. @param {Candidate} a @param {Candidate} b */
export function byRank(a, b) {
  return b[2] - a[2] || a[6] - b[6];
}

/** @param {Candidates} columns @param {Ground} ground */
function readCandidates({ groups, verdict, exceptions }, ground) {
  const verdicts = new Map(exceptions);

  /** @param {CandidateGroup} group @returns {Candidate[]} */
  function readGroup({ option, numbers, tiles, terms, scores }) {
    let [number, tile] = [0, 0];
    return numbers.map((_, row) => {
      number += numbers[row];
      tile += tiles[row];
      const named = Object.fromEntries(terms.map(([name, column]) => [name, column[row]]));
      const score = scores?.[row] ?? terms.reduce((sum, [, column]) => sum + column[row], 0);
      const [chosen, reason] = verdicts.get(number) ?? verdict;
      return [tile < 0 ? null : tileAtIndex(tile, ground), option, score, named, chosen, reason, number];
    });
  }

  return groups.flatMap(readGroup).sort(byRank);
}
