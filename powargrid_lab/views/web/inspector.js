// What is on a tile, and how a decision scored it.

import { make, seatBadge } from "./dom.js";
import { sameTile } from "./scene.js";

/** @import { Candidate, Decision, Ground, Piece, Tile } from "./scene.js" */

const LISTED = 40;

/** @param {number} value */
function formatScore(value) {
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(6))).replace("-", "−");
}

/** @param {Tile} tile */
function formatTile([x, y]) {
  return `(${x}, ${y})`;
}

/** A tile, with each candidate on it, its terms, and why it was or was not chosen.
 * @param {Tile} tile @param {Ground} ground @param {Piece[]} pieces @param {Decision | null} decision */
export function tileDetails(tile, ground, pieces, decision) {
  const piece = pieces.find((each) => sameTile(each, tile));
  const terrain = { "~": "water", "#": "rock" }[ground.grid[tile[1]][tile[0]]] ?? "land";
  const what = piece ? [seatBadge(piece[2]), describePiece(piece, ground)] : [terrain];
  const heading = make("div", "tile", make("b", "", formatTile(tile)), " ", ...what);
  if (!decision) return [heading];
  const { candidates } = decision;
  const cards = candidates.flatMap((candidate, index) =>
    sameTile(candidate[0], tile) ? [candidateCard(candidate, index + 1, candidates.length)] : [],
  );
  return [heading, ...(cards.length ? cards : [make("div", "muted", "Not a candidate in this decision.")])];
}

/** A decision's best candidates, and any chosen from further down, those with no tile included.
 * @param {Decision} decision */
export function ranking({ number, kind, source, candidates }) {
  const title = make("b", "", `Decision ${number}: ${kind}`);
  const heading = make("div", "tile", title, " ", source && make("span", "source", source));
  if (!candidates.length) return [heading, make("div", "muted", "There were no candidates.")];
  const rows = candidates.flatMap((candidate, index) => {
    const [tile, option, score, , chosen] = candidate;
    if (index >= LISTED && !chosen) return [];
    const name = make("span", "name", [tile && formatTile(tile), option].filter(Boolean).join(" ") || "no tile");
    const rank = make("span", "rank", chosen ? "✓" : String(index + 1));
    const summary = make("summary", chosen ? "chosen" : "", rank, name, make("span", "score", formatScore(score)));
    const card = make("div", `candidate ${chosen ? "chosen" : ""}`, ...explanation(candidate));
    const row = make("details", "ranked", summary, card);
    row.open = index === 0;
    return [row];
  });
  const rest = candidates.length - rows.length;
  return [heading, ...rows, ...(rest ? [make("div", "muted", `and ${rest} more: point at their tiles`)] : [])];
}

/** @param {Piece} piece @param {Ground} ground */
function describePiece([, , , kind, hp, charges, direction, overcharged, powered], ground) {
  const facts = [
    direction ? `${kind} facing ${direction}` : kind,
    `${hp}/${ground.hp[kind]} hp`,
    charges && `${charges} ${charges === 1 ? "charge" : "charges"}`,
    overcharged && "overcharged",
    !powered && "cut off",
  ];
  return facts.filter(Boolean).join(", ");
}

/** @param {Candidate} candidate @param {number} rank @param {number} count */
function candidateCard(candidate, rank, count) {
  const [, option, score, , chosen] = candidate;
  const place = make("span", "muted", `rank ${rank} of ${count}`);
  const name = make("span", "name", option && make("b", "", `${option} `), place);
  const total = make("div", "total", name, make("b", "score", formatScore(score)));
  return make("div", `candidate ${chosen ? "chosen" : ""}`, total, ...explanation(candidate));
}

/** The verdict, and a bar for each term. @param {Candidate} candidate */
function explanation([, , , terms, chosen, reason]) {
  const largest = Math.max(...Object.values(terms).map(Math.abs));
  const rows = Object.entries(terms)
    .sort(([, a], [, b]) => Math.abs(b) - Math.abs(a))
    .map(([term, value]) => {
      const bar = make("span", `bar ${value < 0 ? "negative" : ""}`);
      bar.style.width = `${largest && (100 * Math.abs(value)) / largest}%`;
      const name = Object.assign(make("span", "name", term), { title: term });
      return make("div", "term", name, make("span", "track", bar), make("span", "value", formatScore(value)));
    });
  return [make("div", "verdict", chosen ? "Chosen" : `Not chosen: ${reason}`), ...rows];
}
