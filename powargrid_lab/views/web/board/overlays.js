// What is drawn on a board besides its pieces: scores, paths and marks.

import ART from "../common/art.json" with { type: "json" };
import { drawText } from "./pieces.js";
import { tileKey } from "./scene.js";

/**
 * @import { Heat, Leaders, Piece, Tile } from "./scene.js"
 * @import { Pen } from "./pieces.js"
 */

/** @param {Pen} pen @param {Heat} heat */
export function drawHeat({ ctx }, heat) {
  for (const [x, y, colour] of heat.cells) {
    ctx.fillStyle = colour;
    ctx.fillRect(x - 0.48, y - 0.48, 0.96, 0.96);
  }
}

/** A coloured corner on each tile, for the option that leads there. @param {Pen} pen @param {Leaders} leaders */
export function drawCorners({ ctx }, { corners }) {
  const points = ART.options.corner;
  Object.assign(ctx, { strokeStyle: ART.themes.light.outline, lineWidth: ART.outline / 2 });
  for (const [x, y, colour] of corners) {
    ctx.beginPath();
    for (let i = 0; i < points.length; i += 2) ctx.lineTo(x + points[i], y + points[i + 1]);
    ctx.closePath();
    ctx.fillStyle = colour;
    ctx.fill();
    ctx.stroke();
  }
}

/** @param {Pen} pen @param {Heat} heat @param {Piece[]} pieces */
export function drawHeatLabels(pen, heat, pieces) {
  const occupied = new Set(pieces.map(([x, y]) => tileKey(x, y)));
  for (const [x, y, colour, dark, label] of heat.cells) {
    const down = occupied.has(tileKey(x, y)) ? ART.underScore.drop : 0.02;
    const size = Math.min(0.32, 1.3 / label.length);
    drawText(pen, label, x, y + down, size, dark ? "#ffffff" : ART.themes.light.ink, colour);
  }
}

/** On a large board, marks stay thick enough to see. @param {Pen} pen */
function markScale({ tile }) {
  return Math.max(1, 20 / tile);
}

/** A dashed route that ends in a dot. Each `style` number has its own dashes.
 * @param {Pen} pen @param {Tile[]} tiles */
export function drawPath(pen, tiles, style = 0) {
  const { ctx, theme } = pen;
  const scale = markScale(pen);
  const [endX, endY] = tiles[tiles.length - 1];
  ctx.save();
  ctx.lineCap = "round";
  ctx.setLineDash(ART.dashes[style % ART.dashes.length].map((length) => length * scale));
  for (const [colour, width] of /** @type {const} */ ([
    [theme.paper, 0.13],
    [theme.ink, 0.075],
  ])) {
    ctx.strokeStyle = ctx.fillStyle = colour;
    ctx.lineWidth = width * scale;
    ctx.beginPath();
    for (const [x, y] of tiles) ctx.lineTo(x, y);
    ctx.stroke();
    ctx.beginPath();
    ctx.arc(endX, endY, (0.07 + width / 2) * scale, 0, 2 * Math.PI);
    ctx.fill();
  }
  ctx.restore();
}

/** A frame around a tile that shows on any colour. @param {Pen} pen @param {Tile} tile */
export function drawFrame(pen, [x, y], colour = pen.theme.ink, width = 0.075) {
  const { ctx, theme } = pen;
  for (const [style, extra] of /** @type {const} */ ([
    [theme.paper, 0.06],
    [colour, 0],
  ])) {
    ctx.strokeStyle = style;
    ctx.lineWidth = (width + extra) * markScale(pen);
    ctx.strokeRect(x - 0.52, y - 0.52, 1.04, 1.04);
  }
}

/** Corner brackets, for the tile that is being pointed at. @param {Pen} pen @param {Tile} tile */
export function drawBrackets(pen, [x, y], colour = pen.theme.ink) {
  const { ctx, theme } = pen;
  const scale = markScale(pen);
  const reach = 0.5 + 0.07 * scale;
  ctx.beginPath();
  for (const [across, down] of [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ]) {
    ctx.moveTo(x + across * (reach - 0.25), y + down * reach);
    ctx.lineTo(x + across * reach, y + down * reach);
    ctx.lineTo(x + across * reach, y + down * (reach - 0.25));
  }
  for (const [style, width] of /** @type {const} */ ([
    [theme.paper, 0.11],
    [colour, 0.06],
  ])) {
    ctx.strokeStyle = style;
    ctx.lineWidth = width * scale;
    ctx.stroke();
  }
}
