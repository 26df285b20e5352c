// The exported page: the viewer, with the match that views/page.py packed into the page as its source.

import { Viewer } from "../viewer/viewer.js";

/** @import { Moment, Turn } from "../board/scene.js" */

/** @param {string} packed gzipped JSON, in base 64 */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

const packedMatch = JSON.parse(document.getElementById("match")?.textContent ?? "");
const { setting, progress, chances, fieldMoments, packSize } = await unpack(packedMatch.head);
/** @type {Promise<Turn[]>[]} */
const unpackedTurns = [];

/** @param {Record<string, unknown[]>} parts for each part of a turn, a list with that part of each */
function turnsOfPack(parts) {
  const turnAt = (/** @type {number} */ at) => Object.entries(parts).map(([part, list]) => [part, list[at]]);
  return parts.number.map((_, at) => /** @type {Turn} */ (Object.fromEntries(turnAt(at))));
}

/** @param {number} number */
async function turn(number) {
  const pack = Math.floor(number / packSize);
  unpackedTurns[pack] ??= unpack(packedMatch.turns[pack]).then(turnsOfPack);
  return (await unpackedTurns[pack])[number % packSize];
}

const tileCount = setting.ground.grid.length * setting.ground.grid[0].length;
/** By field and seat: the values at each of `fieldMoments`, one board after another.
 * @type {Record<string, Promise<number[][]>>} */
const unpackedFields = {};

/** @param {number[]} changes the first board's values, and then each one's differences from the last */
function addUp(changes) {
  for (let at = tileCount; at < changes.length; at++) changes[at] += changes[at - tileCount];
  return changes;
}

/** A long game's page holds only the starts of turns, and a very long one's only some of them.
 * @type {import("../viewer/fields.js").FieldSource} */
async function field(name, seat, [number, step]) {
  const index = fieldMoments.findLastIndex((/** @type {Moment} */ held) => held[0] === number && held[1] <= step);
  if (index < 0) return { hundredths: [], note: "To stay small, this page has no fields for this turn." };
  unpackedFields[name] ??= unpack(packedMatch.fields[name]).then((seats) => seats.map(addUp));
  const hundredths = (await unpackedFields[name])[seat].slice(index * tileCount, (index + 1) * tileCount);
  return { hundredths, note: fieldMoments[index][1] < step ? "Shown as at the start of this turn." : undefined };
}

const branch = { setting: () => setting, progress: () => progress, turn, field };
new Viewer(document.body, { branches: [branch], chances: () => chances }, [0, 0]).focus();
