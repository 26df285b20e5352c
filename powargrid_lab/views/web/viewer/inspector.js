// What is on a tile, and how a decision scored it.

import { sameTile } from "../board/scene.js";
import { make, seatBadge } from "../common/dom.js";
import { formatScore, settled } from "../common/numbers.js";
import { forbiddenNote, structureAt } from "./mission.js";
import { isOfOption } from "./options.js";
import { leadOver, OUTSCORED, scoreOf } from "./weighting.js";

/** @import { Candidate, Decision, Ground, Piece, Scores, Tile } from "../board/scene.js" */

const LISTED = 40;
const MOST_CARDS = 3; // a tile with more candidates lists them, and opens only the first

/** @param {Tile} tile */
function formatTile([x, y]) {
  return `(${x}, ${y})`;
}

/** Such as "tower at (3, 4)". @param {Candidate} candidate */
export function candidateName([tile, option]) {
  return [option, tile && formatTile(tile)].filter(Boolean).join(" at ") || "a candidate with no tile";
}

/** A tile, with each candidate on it, its terms, and why it was or was not chosen.
 * @param {Tile} tile @param {Ground} ground @param {Piece[]} pieces @param {Scores | null} decision */
export function tileDetails(tile, ground, pieces, decision) {
  const piece = pieces.find((each) => sameTile(each, tile));
  const terrain = { "~": "water", "#": "rock" }[ground.grid[tile[1]][tile[0]]] ?? "land";
  const what = piece ? [seatBadge(piece[2]), describePiece(piece, ground)] : [terrain];
  const heading = make("div", "tile", make("b", "", formatTile(tile)), " ", ...what, forbiddenNote(ground, tile));
  if (!decision) return [heading];
  const { candidates, values, kind, source, option } = decision;
  if (values) {
    const value = values.find(([x, y]) => sameTile([x, y], tile))?.[2];
    return [heading, make("div", "why", `${kind}: `, make("b", "", value === undefined ? "none" : formatScore(value)))];
  }
  const here = withRanks(decision).filter(({ candidate }) => sameTile(candidate[0], tile));
  const cards =
    here.length > MOST_CARDS
      ? rankedRows(here, decision, "in match.decisions")
      : here.map(({ candidate, rank }) => candidateCard(candidate, rank, decision));
  const others = option && candidates.some((candidate) => sameTile(candidate[0], tile));
  const never = others
    ? `It was scored only for options other than ${option}.`
    : `It was never scored: ${source ?? "the script"} did not list it as a candidate.`;
  return [heading, ...(cards.length ? cards : [make("div", "why", make("b", "", "Why not here? "), never)])];
}

/** A decision's best candidates, and any chosen from further down, those with no tile included.
 * @param {Scores} decision */
export function ranking(decision) {
  const { number, kind, source, candidates, values } = decision;
  if (values) {
    const hint = make("div", "muted", "The script drew these numbers. Point at a tile for its value.");
    return [make("div", "tile", make("b", "", `Grid: ${kind}`)), hint];
  }
  const title = make("b", "", `Decision ${number}: ${kind}`);
  const heading = make("div", "tile", title, " ", source && make("span", "source", source));
  if (!candidates.length) return [heading, make("div", "muted", "There were no candidates.")];
  return [heading, ...rankedRows(withRanks(decision), decision, "at their tiles: point at one")];
}

/** The candidates of the option on show, each with its rank among all. @param {Scores} decision */
function withRanks({ candidates, option }) {
  return candidates.flatMap((candidate, index) =>
    isOfOption(candidate, option) ? { candidate, rank: index + 1 } : [],
  );
}

/** A row for each of the best and the chosen, which opens into its card.
 * @param {{candidate: Candidate, rank: number}[]} ranked @param {Decision} decision @param {string} whereTheRestAre */
function rankedRows(ranked, decision, whereTheRestAre) {
  const rows = ranked.flatMap(({ candidate, rank }, index) => {
    const [tile, option, , , chosen] = candidate;
    if (index >= LISTED && !chosen) return [];
    const name = make("span", "name", [tile && formatTile(tile), option].filter(Boolean).join(" ") || "no tile");
    const score = make("span", "score", formatScore(scoreOf(candidate)));
    const summary = make(
      "summary",
      chosen ? "chosen" : "",
      make("span", "rank", chosen ? "✓" : `${rank}`),
      name,
      score,
    );
    const card = make("div", `candidate ${chosen ? "chosen" : ""}`, ...explanation(candidate, decision));
    return [Object.assign(make("details", "ranked", summary, card), { open: index === 0 })];
  });
  const rest = ranked.length - rows.length;
  return [...rows, ...(rest ? [make("div", "muted", `and ${rest} more ${whereTheRestAre}`)] : [])];
}

/** @param {Piece} piece @param {Ground} ground */
function describePiece([x, y, , kind, hp, charges, direction, overcharged, powered], ground) {
  const structure = kind === "structure" && structureAt(ground, [x, y]);
  if (structure) return `${structure.name}, ${hp}/${structure.hp} hp`;
  const facts = [
    direction ? `${kind} facing ${direction}` : kind,
    `${hp}/${ground.hp[kind]} hp`,
    charges && `${charges} ${charges === 1 ? "charge" : "charges"}`,
    overcharged && "overcharged",
    !powered && "cut off",
  ];
  return facts.filter(Boolean).join(", ");
}

/** @param {Candidate} candidate @param {number} rank @param {Decision} decision */
function candidateCard(candidate, rank, decision) {
  const [, option, , , chosen] = candidate;
  const place = make("span", "muted", `rank ${rank} of ${decision.candidates.length}`);
  const name = make("span", "name", option && make("b", "", `${option} `), place);
  const total = make("div", "total", name, make("b", "score", formatScore(scoreOf(candidate))));
  return make("div", `candidate ${chosen ? "chosen" : ""}`, total, ...explanation(candidate, decision));
}

/** The verdict, and the terms: against those of the best chosen candidate, if that is another.
 * @param {Candidate} candidate @param {Decision} decision */
function explanation(candidate, { candidates, leaderWas }) {
  const [, , , terms, chosen] = candidate;
  const rival = chosen ? undefined : candidates.find((other) => other[4]);
  const weighted = leaderWas !== undefined;
  const verdict = make("div", "verdict", weighted ? weightedVerdict(candidate) : plainVerdict(candidate, rival));
  return [verdict, ...(rival ? whyNot(candidate, rival, weighted) : termBars(terms))];
}

/** The log calls the chosen one better even when the two tie. analysis/why_not.py has the same words.
 * @param {Candidate} candidate @param {Candidate | undefined} rival */
function plainVerdict(candidate, rival) {
  const [, , score, , chosen, reason] = candidate;
  if (chosen) return "Chosen";
  if (!rival || reason !== OUTSCORED || leadOver(candidate, rival) !== 0) return `Not chosen: ${reason}`;
  return `Not chosen: an equal one ${score === rival[2] ? "was listed first" : "led by a rounding error"}`;
}

/** What the AI did, it did on scores other than those on show. @param {Candidate} candidate */
function weightedVerdict([, , , , chosen, reason]) {
  const verdict = `${chosen ? "Chosen" : "Not chosen"} with the AI's own weights`;
  return chosen || reason === OUTSCORED ? verdict : `${verdict}: ${reason}`;
}

/** @param {number} lead @param {string} worst the term that costs most @param {boolean} weighted */
function standing(lead, worst, weighted) {
  if (lead < 0) return weighted ? `it would lose most on ${worst} to` : `It loses most on ${worst} to`;
  if (lead > 0) return weighted ? "it would outscore" : "It outscores";
  return weighted ? "it would tie with" : "It ties with";
}

/** Each term here and for the chosen one, with the greatest loss first.
 * @param {Candidate} here @param {Candidate} rival @param {boolean} weighted */
function whyNot(here, rival, weighted) {
  const [mine, theirs] = [here, rival].map((candidate) => new Map(Object.entries(candidate[3])));
  const terms = [...new Set([...mine.keys(), ...theirs.keys()])]
    .sort()
    .map((term) => {
      const [own, other] = [mine.get(term) ?? 0, theirs.get(term) ?? 0];
      return { term, own, other, gap: settled(own - other, [own, other]) };
    })
    .sort((a, b) => a.gap - b.gap);

  /** @param {string} classes @param {{term: string, own: number, other: number, gap: number}} row */
  function versus(classes, { term, own, other, gap }) {
    const side = gap < 0 ? "behind" : gap > 0 ? "ahead" : "";
    const difference = make("span", `gap ${side}`, (gap > 0 ? "+" : "") + formatScore(gap, 4));
    const name = Object.assign(make("span", "name", term), { title: term });
    const values = [make("span", "value", formatScore(own, 4)), make("span", "rival", formatScore(other, 4))];
    return make("div", `versus ${classes}`, name, ...values, difference);
  }

  const lead = leadOver(here, rival);
  const opening = make("b", "", weighted ? "With these weights " : "Why not here? ");
  const heads = ["here", "chosen", "gap"].map((text) => make("span", "", text));
  return [
    make("div", "why", opening, `${standing(lead, terms[0]?.term, weighted)} ${candidateName(rival)}.`),
    make("div", "versus versus-head", make("span", "name", "term"), ...heads),
    ...terms.map((row) => versus("term", row)),
    versus("versus-sum", { term: "score", own: scoreOf(here), other: scoreOf(rival), gap: lead }),
  ];
}

/** @param {Record<string, number>} terms */
function termBars(terms) {
  const largest = Math.max(...Object.values(terms).map(Math.abs));
  return Object.entries(terms)
    .sort(([, a], [, b]) => Math.abs(b) - Math.abs(a))
    .map(([term, value]) => {
      const bar = make("span", `bar ${value < 0 ? "negative" : ""}`);
      bar.style.width = `${largest && (100 * Math.abs(value)) / largest}%`;
      const name = Object.assign(make("span", "name", term), { title: term });
      return make("div", "term", name, make("span", "track", bar), make("span", "value", formatScore(value)));
    });
}
