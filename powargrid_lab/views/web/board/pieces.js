// Terrain and pieces on a canvas.

import ART from "../common/art.json" with { type: "json" };
import { mix } from "../common/theme.js";
import { tileKey } from "./scene.js";

/**
 * @import { Ground, Piece } from "./scene.js"
 * @import { Theme } from "../common/theme.js"
 *
 * @typedef {object} Pen All that drawing needs. One unit is a tile, and tile (x, y) is centred on that point.
 * @property {CanvasRenderingContext2D} ctx
 * @property {Theme} theme
 * @property {Ground} ground
 * @property {number} tile a tile's size on screen, in CSS pixels
 */

export const DETAIL_FROM = 10; // pixels to a tile
export const LABELS_FROM = 20;
export const DIRECTIONS = ["north", "east", "south", "west"];

const SHAPES = Object.fromEntries(Object.entries(ART.shapes).map(([name, parts]) => [name, parts.map(tracePart)]));

/** @param {{fill: string, edge?: boolean, circle?: number[], points?: number[]}} part */
function tracePart({ fill, edge, circle, points = [] }) {
  const path = new Path2D();
  if (circle) path.arc(circle[0] / 100, circle[1] / 100, circle[2] / 100, 0, 2 * Math.PI);
  for (let i = 0; i < points.length; i += 2) path.lineTo(points[i] / 100, points[i + 1] / 100);
  path.closePath();
  return { path, fill, edge };
}

/** Whether a point is so far off the canvas that nothing drawn about it would show, as most are on a zoomed board.
 * @param {CanvasRenderingContext2D} ctx @param {number} x @param {number} y @param {number} reach in tiles */
function outOfView(ctx, x, y, reach) {
  const { a: scale, e: left, f: top } = ctx.getTransform();
  const before = left + (x + reach) * scale < 0 || top + (y + reach) * scale < 0;
  return before || left + (x - reach) * scale > ctx.canvas.width || top + (y - reach) * scale > ctx.canvas.height;
}

/** @param {Pen} pen @param {string} name @param {number} x @param {number} y @param {Record<string, any>} palette */
export function drawShape({ ctx }, name, x, y, palette, quarterTurns = 0) {
  if (outOfView(ctx, x, y, 1)) return;
  ctx.save();
  ctx.translate(x, y);
  ctx.rotate((quarterTurns * Math.PI) / 2);
  ctx.lineWidth = ART.outline;
  ctx.strokeStyle = palette.outline;
  for (const { path, fill, edge } of SHAPES[name]) {
    ctx.fillStyle = palette[fill];
    ctx.fill(path);
    if (edge) ctx.stroke(path);
  }
  ctx.restore();
}

/** Bold text, `size` tiles high, centred on a point.
 * @param {Pen} pen @param {string} text @param {number} x @param {number} y @param {number} size
 * @param {string} colour @param {string} halo */
export function drawText({ ctx, tile }, text, x, y, size, colour, halo) {
  if (outOfView(ctx, x, y, size * text.length)) return;
  ctx.save();
  ctx.translate(x, y);
  ctx.scale(1 / tile, 1 / tile); // browsers lay out very small fonts badly
  ctx.font = `700 ${size * tile}px system-ui, sans-serif`;
  ctx.lineWidth = size * tile * 0.36;
  ctx.strokeStyle = halo;
  ctx.fillStyle = colour;
  ctx.strokeText(text, 0, 0);
  ctx.fillText(text, 0, 0);
  ctx.restore();
}

/** @param {Pen} pen */
export function drawTerrain(pen) {
  const { ctx, theme, ground, tile } = pen;
  const [width, height] = [ground.grid[0].length, ground.grid.length];
  ctx.fillStyle = theme.land;
  ctx.fillRect(-0.5, -0.5, width, height);
  ctx.fillStyle = theme.grid;
  const hair = Math.min(1 / tile, 0.08);
  for (let x = 1; x < width; x++) ctx.fillRect(x - 0.5, -0.5, hair, height);
  for (let y = 1; y < height; y++) ctx.fillRect(-0.5, y - 0.5, width, hair);
  ground.grid.forEach((row, y) => {
    [...row].forEach((symbol, x) => {
      if (symbol === ".") return;
      const terrain = symbol === "~" ? "water" : "rock";
      ctx.fillStyle = theme[terrain];
      ctx.fillRect(x - 0.5, y - 0.5, 1, 1);
      if (tile >= DETAIL_FROM) drawShape(pen, terrain, x, y, theme);
    });
  });
  for (const [x, y, seats] of ground.forbidden ?? []) {
    for (const seat of seats) {
      drawShape(pen, "forbidden", x, y, { side: mix(theme.sides[seat], theme.land, ART.forbiddenFade) }, seat);
    }
  }
}

/** Each seat's colours: powered, and cut off. @param {Theme} theme */
function palettes(theme) {
  const { outline, detail, spark, health } = theme;
  return theme.sides.map((side) => {
    const powered = { side, outline, detail, spark, health };
    const faded = Object.entries(powered).map(([role, colour]) => [role, mix(colour, theme.land, ART.cutOffFade)]);
    return { powered, cutOff: /** @type {typeof powered} */ (Object.fromEntries(faded)) };
  });
}

/** Joins every piece to its owner's neighbouring ones. @param {Pen} pen @param {Piece[]} pieces */
export function drawWires({ ctx, theme, tile }, pieces) {
  const colours = palettes(theme);
  const wired = pieces.filter((piece) => piece[3] !== "structure");
  const owners = new Map(wired.map(([x, y, player]) => [tileKey(x, y), player]));
  for (const role of /** @type {const} */ (["outline", "side"])) {
    const thickness = ART.wire[tile < DETAIL_FROM ? "coarse" : role === "side" ? "core" : "casing"];
    for (const [x, y, player, , , , , , powered] of wired) {
      ctx.fillStyle = colours[player][powered ? "powered" : "cutOff"][role];
      if (owners.get(tileKey(x + 1, y)) === player) ctx.fillRect(x, y - thickness / 2, 1, thickness);
      if (owners.get(tileKey(x, y + 1)) === player) ctx.fillRect(x - thickness / 2, y, thickness, 1);
    }
  }
}

/** Pieces on `labelled` tiles shrink to leave room for the label.
 * @param {Pen} pen @param {Piece[]} pieces @param {Set<number>} labelled */
export function drawPieces(pen, pieces, labelled) {
  const { ctx, theme, ground, tile } = pen;
  const colours = palettes(theme);
  drawStructures(pen, pieces);
  for (const [x, y, player, kind, hp, charges, direction, overcharged, powered] of pieces) {
    if (kind === "structure") continue;
    const palette = colours[player][powered ? "powered" : "cutOff"];
    if (tile < DETAIL_FROM && kind === "line") {
      ctx.fillStyle = palette.side;
      ctx.fillRect(x - 0.35, y - 0.35, 0.7, 0.7);
      continue;
    }
    const plain = kind === "line" && (hp === ground.hp.line || labelled.has(tileKey(x, y)));
    ctx.save();
    ctx.translate(x, y);
    if (labelled.has(tileKey(x, y)) && !plain) {
      ctx.translate(0, -ART.underScore.lift);
      ctx.scale(ART.underScore.scale, ART.underScore.scale);
    }
    if (tile < DETAIL_FROM) ctx.scale(1.5, 1.5);
    if (overcharged) drawShape(pen, "overcharge", 0, 0, palette);
    drawShape(pen, kind, 0, 0, palette, DIRECTIONS.indexOf(direction ?? "north"));
    if (!plain && tile >= DETAIL_FROM) drawHealth(ctx, healthTop(kind, direction), hp, ground.hp[kind], palette);
    for (const [across, down] of ART.chargeSpots.slice(0, charges)) drawShape(pen, "charge", across, down, palette);
    if (kind === "plant" && ground.seats > 2 && tile >= LABELS_FROM) {
      drawText(pen, String(player), -0.32, -0.31, 0.36, theme.ink, theme.paper);
    }
    ctx.restore();
  }
}

/** Each that still stands is one block, with one name and one bar. @param {Pen} pen @param {Piece[]} pieces */
function drawStructures(pen, pieces) {
  const { ctx, theme, ground, tile } = pen;
  const { casing, core, mortar, nameSize, nameLift, barTop } = ART.structure;
  const parts = new Map(
    pieces.filter((each) => each[3] === "structure").map((each) => [tileKey(each[0], each[1]), each]),
  );
  for (const { name, hp: full, tiles, slabs, plate } of ground.structures ?? []) {
    const part = parts.get(tileKey(...tiles[0]));
    if (!part) continue;
    const [side, hp] = [theme.sides[part[2]], part[4]];
    for (const [colour, size] of /** @type {[string, number][]} */ ([
      [theme.outline, casing],
      [side, core],
    ])) {
      ctx.fillStyle = colour;
      for (const [x, y, across, down] of slabs) ctx.fillRect(x - size / 2, y - size / 2, size + across, size + down);
    }
    if (tile < DETAIL_FROM) continue;
    for (const [x, y] of tiles) drawShape(pen, "structure", x, y, { mortar: mix(side, theme.outline, mortar) });
    const [x, y, width] = plate;
    ctx.save();
    ctx.translate(x, y);
    drawHealth(ctx, barTop, hp, full, theme, Math.min(width, 3));
    ctx.restore();
    if (tile >= LABELS_FROM) drawText(pen, name, x, y - nameLift, nameSize, theme.detail, theme.outline);
  }
}

/** The bar stays close to a line, and clear of a cannon's barrel.
 * @param {string} kind @param {string | null} direction */
function healthTop(kind, direction) {
  return ART.healthBar[kind === "line" ? "topForLine" : direction === "south" ? "topFacingSouth" : "top"];
}

/** @param {CanvasRenderingContext2D} ctx @param {number} top @param {number} hp @param {number} full
 * @param {{outline: string, health: string}} palette */
function drawHealth(ctx, top, hp, full, palette, stretch = 1) {
  const { height, maxPips } = ART.healthBar;
  const [left, width] = [ART.healthBar.left * stretch, ART.healthBar.width * stretch];
  const edge = ART.outline / 2;
  const [pips, pip] = full <= maxPips ? [hp, width / full] : [1, (width * hp) / full];
  ctx.fillStyle = palette.outline;
  ctx.fillRect(left - edge, top - edge, width + 2 * edge, height + 2 * edge);
  ctx.fillStyle = palette.health;
  for (let i = 0; i < pips; i++) {
    ctx.fillRect(left + i * pip + edge, top + edge, Math.max(pip - 2 * edge, edge), height - 2 * edge);
  }
}
