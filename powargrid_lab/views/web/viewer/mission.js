// What a mission adds to a board and its screen. views/scenes/mission_scene.py makes the data.

import { sameTile } from "../board/scene.js";
import { make, seatBadge } from "../common/dom.js";

/** @import { Aim, Ground, Position, Setting, Tile } from "../board/scene.js" */

/** The structure that covers a tile, or did. @param {Ground} ground @param {Tile} tile */
export function structureAt({ structures = [] }, tile) {
  return structures.find(({ tiles }) => tiles.some((each) => sameTile(each, tile)));
}

/** Such as ", forbidden to 1 and 2"; empty if anyone may build there. @param {Ground} ground @param {Tile} tile */
export function forbiddenNote({ forbidden = [] }, tile) {
  const seats = forbidden.find(([x, y]) => sameTile([x, y], tile))?.[2];
  return seats ? `, forbidden to player ${seats.join(" and ")}` : "";
}

/** The briefing, and the objectives with how they stand in a position; null if there are none.
 * @param {Setting} setting @param {Position} position */
export function ordersPanel({ briefing, aims = [], ground }, position) {
  if (!briefing && !aims.length) return null;
  const goals = aims.map(([seat, parts]) => {
    const words = parts.flatMap((aim, index) => {
      const progress = aimProgress(aim, ground, position, Boolean(position.alive[seat]));
      return [index > 0 && "; ", aim.words, progress && make("span", "muted progress", `: ${progress}`)];
    });
    return make("span", "", seatBadge(seat), ...words);
  });
  return make("div", "orders", briefing && make("div", "briefing", briefing), make("div", "objectives", ...goals));
}

/** @param {Aim} aim @param {Ground} ground @param {Position} position @param {boolean} alive whether its player is */
function aimProgress(aim, { structures = [] }, { pieces, round, mover }, alive) {
  if (aim.round !== null) {
    if (!alive) return "failed";
    return mover === null || round > aim.round ? "" : `${aim.round - round + 1} to go`;
  }
  const named = structures.filter(({ name }) => aim.structures.includes(name));
  const hps = named.map(({ tiles }) => pieces.find((p) => p[3] === "structure" && sameTile(p, tiles[0]))?.[4] ?? 0);
  const left = hps.filter(Boolean);
  if (!left.length) return "destroyed";
  const hp = `${left.reduce((sum, each) => sum + each)}/${named.reduce((sum, each) => sum + each.hp, 0)} hp`;
  return named.length > 1 ? `${left.length} left, ${hp}` : hp;
}
