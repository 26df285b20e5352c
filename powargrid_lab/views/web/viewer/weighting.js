// A decision as it would be scored if its terms counted for more or less. It mirrors analysis/weighting.py.

import { byRank } from "../board/candidates.js";
import { settled } from "../common/numbers.js";

/** @import { Candidate, Decision } from "../board/scene.js" */

export const OUTSCORED = "a better one was chosen";

/** A candidate's score as it is shown. @param {Candidate} candidate */
export function scoreOf([, , score, terms]) {
  return settled(score, Object.values(terms));
}

/** How far one candidate's score is above another's. @param {Candidate} candidate @param {Candidate} rival */
export function leadOver([, , score, terms], [, , rivalScore, rivalTerms]) {
  return settled(score - rivalScore, [...Object.values(terms), ...Object.values(rivalTerms)]);
}

/** @param {Candidate} candidate @param {Map<string, number>} weights @returns {Candidate} */
function weighCandidate(candidate, weights) {
  const [tile, option, , terms, chosen, reason, number] = candidate;
  const scaled = Object.fromEntries(Object.keys(terms).map((term) => [term, terms[term] * (weights.get(term) ?? 1)]));
  if (Object.keys(terms).every((term) => scaled[term] === terms[term])) return candidate;
  const values = Object.values(scaled);
  const total = values.reduce((sum, value) => sum + value, 0);
  return [tile, option, settled(total, values), scaled, chosen, reason, number];
}

/** @param {Decision} decision @param {Map<string, number>} weights @returns {Decision} */
export function reweighted(decision, weights) {
  const candidates = decision.candidates.map((candidate) => weighCandidate(candidate, weights));
  candidates.sort(byRank);
  const leaderWas = 1 + decision.candidates.findIndex((candidate) => candidate[6] === candidates[0][6]);
  return { ...decision, candidates, leaderWas };
}
