// What a script draws with Debug.mark, Debug.path and Debug.grid.

import { drawText, LABELS_FROM } from "./pieces.js";
import { tileKey } from "./scene.js";

/**
 * @import { Decision, Drawing, Grid } from "./scene.js"
 * @import { Pen } from "./pieces.js"
 */

const LONGEST_NOTE = 16;

/** Marks as rings, and paths as lines that end in a dot; each with its name.
 * @param {Pen} pen @param {Drawing[]} drawings */
export function drawSketch(pen, drawings) {
  const { ctx, theme, ground } = pen;
  const [lines, notes] = [new Path2D(), new Map()];
  for (const { kind, name, tiles } of drawings) {
    const [x, y] = tiles[tiles.length - 1];
    const radius = kind === "mark" ? 0.46 : 0.06;
    lines.moveTo(...tiles[0]);
    for (const tile of tiles.slice(1)) lines.lineTo(...tile);
    lines.moveTo(x + radius, y);
    lines.arc(x, y, radius, 0, 2 * Math.PI);
    notes.set(tileKey(x, y), { x, y, name });
  }
  for (const [colour, width] of /** @type {const} */ ([
    [theme.paper, 0.13],
    [theme.chalk, 0.07],
  ])) {
    Object.assign(ctx, { strokeStyle: colour, lineWidth: width * Math.max(1, 20 / pen.tile) });
    ctx.stroke(lines);
  }
  const size = Math.max(0.3, 10 / pen.tile);
  for (const { x, y, name } of pen.tile >= LABELS_FROM ? notes.values() : []) {
    const note = name.length > LONGEST_NOTE ? `${name.slice(0, LONGEST_NOTE - 1)}…` : name;
    const half = note.length * size * 0.3; // roughly, to keep it on the board
    const across = Math.min(Math.max(x, half - 0.5), ground.grid[0].length - 0.5 - half);
    drawText(pen, note, across, y + (y ? -0.62 : 0.62), size, theme.chalk, theme.paper);
  }
}

/** A grid is picked and shown like a decision with no candidates. @param {Grid} grid @returns {Decision} */
export function gridAsDecision({ step, name, values }) {
  return { number: null, step, kind: name, source: null, candidates: [], paths: [], values };
}
