// What a mission adds to a board and its screen. views/mission_scene.py makes the data.

import { make, seatBadge } from "./dom.js";
import { sameTile } from "./scene.js";

/** @import { Ground, Setting, Tile } from "./scene.js" */

/** The structure that covers a tile, or did. @param {Ground} ground @param {Tile} tile */
export function structureAt({ structures = [] }, tile) {
  return structures.find(({ tiles }) => tiles.some((each) => sameTile(each, tile)));
}

/** Such as ", forbidden to 1 and 2"; empty if anyone may build there. @param {Ground} ground @param {Tile} tile */
export function forbiddenNote({ forbidden = [] }, tile) {
  const seats = forbidden.find(([x, y]) => sameTile([x, y], tile))?.[2];
  return seats ? `, forbidden to player ${seats.join(" and ")}` : "";
}

/** The briefing and the objectives; null if there are none. @param {Setting} setting */
export function ordersPanel({ briefing, objectives = [] }) {
  if (!briefing && !objectives.length) return null;
  const goals = objectives.map(([seat, words]) => make("span", "", seatBadge(seat), words));
  return make("div", "orders", briefing && make("div", "briefing", briefing), make("div", "objectives", ...goals));
}
