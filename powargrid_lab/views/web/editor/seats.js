// The map editor's table of seats: each one's team, AI and objectives.

import { make, seatBadge } from "../common/dom.js";
import { editorField } from "./tools.js";

/**
 * @import { Tile } from "../board/scene.js"
 * @typedef {{sites: Tile[], team: number | null, ai: string | null, destroy: string[], protect: string[],
 *   survive: number | null}} Seat
 */

const SEAT_COLUMNS = { team: "Team", ai: "AI", destroy: "Destroy", protect: "Protect", survive: "Survive round" };

/** The fields of each table, which outlive a change so that the focus stays where it is.
 * @type {WeakMap<HTMLElement, Record<string, ReturnType<typeof editorField>>[]>} */
const seatFields = new WeakMap();

/** @param {number} seat @param {string[]} ais @param {(seat: number, settings: object) => void} onChange */
function fieldsOfSeat(seat, ais, onChange) {
  const names = (/** @type {string} */ text) =>
    text
      .split(",")
      .map((name) => name.trim())
      .filter(Boolean);
  const fields = Object.entries(SEAT_COLUMNS).map(([key, title]) => {
    const type = key === "ai" ? ais : key === "destroy" || key === "protect" ? "text" : "number";
    const send = (/** @type {any} */ value) => onChange(seat, { [key]: type === "text" ? names(value) : value });
    const field = editorField(`${title} of player ${seat}`, type, send);
    if (type === "text") field.input.placeholder = "names of structures";
    return [key, field];
  });
  return Object.fromEntries(fields);
}

/** Makes `host` show the scene's seats.
 * @param {HTMLElement} host @param {{seats: Seat[], ais: string[]}} scene @param {boolean} forced
 * @param {(seat: number, settings: object) => void} onChange */
export function seatsTable(host, { seats, ais }, forced, onChange) {
  let rows = seatFields.get(host) ?? [];
  if (rows.length !== seats.length) {
    rows = seats.map((_, seat) => fieldsOfSeat(seat, ais, onChange));
    seatFields.set(host, rows);
    host.replaceChildren(
      ...["", ...Object.values(SEAT_COLUMNS)].map((title) => make("span", "muted", title)),
      ...rows.flatMap((fields, seat) => [seatBadge(seat), ...Object.values(fields).map(({ input }) => input)]),
    );
  }
  seats.forEach(({ team, ai, destroy, protect, survive }, seat) => {
    const values = { team, ai: ai ?? "skirmish", destroy: destroy.join(", "), protect: protect.join(", "), survive };
    for (const [key, value] of Object.entries(values)) rows[seat][key].show(value, forced);
  });
}
