// Previews on the board: where a tool can be used and at what price, the piece to be, and a weapon's range.

import { DETAIL_FROM, DIRECTIONS, drawShape, drawText, LABELS_FROM } from "../board/pieces.js";
import { tileKey } from "../board/scene.js";

/**
 * @import { Offer, Range } from "./hand.js"
 * @import { Pen } from "../board/pieces.js"
 * @import { Piece } from "../board/scene.js"
 */

/** Tints the tiles that the player can afford, with an edge that tells them from water.
 * @param {Pen} pen @param {Offer[]} offers @param {number} player */
export function drawOffers({ ctx, theme }, offers, player) {
  [ctx.strokeStyle, ctx.lineWidth] = [`${theme.sides[player]}a0`, 0.03];
  for (const [, x, y, , legal] of offers) {
    ctx.fillStyle = legal ? `${theme.sides[player]}24` : `${theme.muted}20`;
    ctx.beginPath();
    ctx.roundRect(x - 0.45, y - 0.45, 0.92, 0.92, 0.12);
    ctx.fill();
    if (legal) ctx.stroke();
  }
}

/** A price makes way for a piece, or for the ghost of one.
 * @param {Pen} pen @param {Offer[]} offers @param {Offer | undefined} pointed @param {Piece[]} pieces */
export function drawPrices(pen, offers, pointed, pieces) {
  const { theme, tile } = pen;
  const occupied = new Set(pieces.map(([x, y]) => tileKey(x, y)));
  for (const offer of [...(tile >= LABELS_FROM ? offers : []), ...(pointed ? [pointed] : [])]) {
    const [, x, y, price, legal] = offer;
    const low = offer === pointed || occupied.has(tileKey(x, y));
    const colour = legal ? theme.ink : offer === pointed ? theme.blast : theme.muted;
    const size = Math.max(low ? 0.27 : 0.3, 10 / tile);
    drawText(pen, price ? String(price) : "free", x, y + (low ? 0.34 : 0.02), size, colour, theme.paper);
  }
}

/** Numbers the tiles of a hint's moves that are still to be made; of several on a tile, the next.
 * @param {Pen} pen @param {import("./advice.js").AdvisedMove[]} moves */
export function drawAdvice(pen, moves) {
  const { ctx, theme } = pen;
  const radius = Math.max(0.2, 7 / pen.tile);
  for (const [index, { tile, done }] of [...moves.entries()].reverse()) {
    if (done) continue;
    const [x, y] = [tile[0] - 0.32, tile[1] - 0.32];
    ctx.fillStyle = theme.ink;
    ctx.beginPath();
    ctx.arc(x, y, radius, 0, 2 * Math.PI);
    ctx.fill();
    drawText(pen, String(index + 1), x, y, radius * 1.4, theme.paper, "#0000");
  }
}

/** The tiles that a weapon covers, with a frame around what it would hit. @param {Pen} pen @param {Range} range */
export function drawRange({ ctx, theme }, range) {
  ctx.strokeStyle = theme.blast;
  ctx.lineWidth = 0.08;
  for (const [x, y, hit] of range) {
    ctx.fillStyle = `${theme.blast}${hit ? "70" : "30"}`;
    ctx.fillRect(x - 0.5, y - 0.5, 1, 1);
    if (hit) ctx.strokeRect(x - 0.46, y - 0.46, 0.92, 0.92);
  }
}

/** @param {Pen} pen @param {Offer} offer @param {number} player @param {string} direction */
export function drawGhost(pen, [piece, x, y, , legal], player, direction) {
  const { ctx, theme, tile } = pen;
  if (tile < DETAIL_FROM) return;
  ctx.save();
  ctx.globalAlpha = legal ? 0.8 : 0.3;
  const turns = piece === "cannon" ? DIRECTIONS.indexOf(direction) : 0;
  drawShape(pen, piece, x, y, { ...theme, side: theme.sides[player] }, turns);
  ctx.restore();
}
