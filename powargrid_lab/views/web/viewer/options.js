// A decision's options: narrowing to one, and which leads on each tile. It mirrors views/scenes/options.py.

import ART from "../common/art.json" with { type: "json" };

/** @import { Candidate, Leaders, Tile } from "../board/scene.js" */

const OTHER_OPTIONS = "other";

/** @param {string} label */
export function firstWord(label) {
  return label.split(/[ ,:]/)[0] || label;
}

/** Whether a candidate is left after narrowing to an option. "cannon" takes in "cannon east".
 * @param {Candidate} candidate @param {string | null | undefined} option */
export function isOfOption([, label], option) {
  return !option || Boolean(label && (label === option || firstWord(label) === option));
}

/** How often each name occurs, in the order of first occurrence. @param {string[]} names */
export function countNames(names) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

/** A name for each of some distinct options. Those with the same first word go by it, unless all have it.
 * @param {string[]} labels */
function families(labels) {
  const counts = countNames(labels.map(firstWord));
  return new Map(
    labels.map((label) => {
      const alike = counts.get(firstWord(label)) ?? 0;
      return [label, alike > 1 && alike < labels.length ? firstWord(label) : label];
    }),
  );
}

/** @param {[Tile, string | null][]} best the option that leads on each tile
 * @param {(string | null)[]} labels of all candidates that have a tile @returns {Leaders} */
export function leadersOf(best, labels) {
  const distinct = [...new Set(labels)];
  if (distinct.length < 2) return { corners: [], key: [] };
  const family = families(distinct.flatMap((label) => label || []));
  const leading = best.map(([, label]) => family.get(label ?? "") ?? OTHER_OPTIONS);
  const counts = [...countNames(leading)].sort(([, a], [, b]) => b - a);
  const [pieces, spare] = [new Map(Object.entries(ART.options.pieces)), [...ART.options.spare]];
  /** @type {Map<string, string>} */
  const colours = new Map();
  for (const [name] of counts) {
    const colour = name !== OTHER_OPTIONS && (pieces.get(name) ?? spare.shift());
    if (colour) colours.set(name, colour);
  }
  if (colours.size < counts.length) colours.set(OTHER_OPTIONS, ART.options.other);
  return {
    corners: best.map(([[x, y]], index) => [x, y, colours.get(leading[index]) ?? ART.options.other]),
    key: [...colours],
  };
}
