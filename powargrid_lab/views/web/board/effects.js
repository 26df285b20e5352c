// The short animation of a step: a ripple for an action, and shots and destruction for the end of a turn.

import { drawText } from "./pieces.js";
import { positionAfter, tileKey } from "./scene.js";

/**
 * @import { Picture } from "./board.js"
 * @import { Pen } from "./pieces.js"
 * @import { Blow, Piece, Turn } from "./scene.js"
 *
 * @typedef {{duration: number, at: (time: number) => Partial<Picture>}} Clip `time` runs from 0 to 1
 */

const ACTION_MS = 220;
const VOLLEY_MS = 800;
const IMPACT = 0.4; // how far through a volley its shots land

/** The clips that lead to the position after `done` steps. @param {Turn} turn @param {number} done @returns {Clip[]} */
export function clipsFor(turn, done) {
  const step = turn.steps[done - 1];
  if (step) {
    const { tile, ok } = step;
    if (!tile || !ok) return [];
    return [{ duration: ACTION_MS, at: (time) => ({ over: (pen) => ripple(pen, ...tile, time, turn.player) }) }];
  }
  let { pieces } = positionAfter(turn, turn.steps.length);
  return [...new Set(turn.events.map((blow) => blow.phase))].map((phase) => {
    const before = pieces;
    const blows = turn.events.filter((blow) => blow.phase === phase);
    pieces = afterBlows(before, blows);
    return volley(blows, before, pieces);
  });
}

/** The damage to each tile that was hit. @param {Blow[]} blows */
function damageByTile(blows) {
  /** @type {Map<number, {x: number, y: number, total: number}>} */
  const damage = new Map();
  for (const { event, x, y, amount } of blows) {
    if (event === "hit") damage.set(tileKey(x, y), { x, y, total: amount + (damage.get(tileKey(x, y))?.total ?? 0) });
  }
  return damage;
}

/** @param {Piece[]} pieces @param {Blow[]} blows */
function afterBlows(pieces, blows) {
  const damage = damageByTile(blows);
  const gone = new Set(blows.filter(({ event }) => event === "destroyed").map(({ x, y }) => tileKey(x, y)));
  const fired = new Set(blows.map(({ from_x, from_y }) => tileKey(from_x ?? -1, from_y ?? -1)));
  return pieces
    .filter(([x, y]) => !gone.has(tileKey(x, y)))
    .map(([x, y, player, kind, hp, charges, ...rest]) => {
      const [lost, used] = [damage.get(tileKey(x, y))?.total ?? 0, Number(fired.has(tileKey(x, y)))];
      return /** @type {Piece} */ ([x, y, player, kind, hp - lost, charges - used, ...rest]);
    });
}

/** @param {Blow[]} blows @param {Piece[]} before @param {Piece[]} after @returns {Clip} */
function volley(blows, before, after) {
  const damage = [...damageByTile(blows).values()];
  return {
    duration: VOLLEY_MS,
    at: (time) => ({
      pieces: time < IMPACT ? before : after,
      over(pen) {
        const since = (time - IMPACT) / (1 - IMPACT);
        pen.ctx.save();
        pen.ctx.globalAlpha = Math.min(1, 2 - 2 * since);
        for (const blow of blows) shot(pen, blow, Math.min(1, time / IMPACT));
        if (since >= 0) {
          for (const blow of blows) if (blow.event === "destroyed") debris(pen, blow, since);
          for (const { x, y, total } of damage) {
            drawText(pen, `−${total}`, x, y - 0.1 - 0.4 * since, 0.5, pen.theme.blast, pen.theme.paper);
          }
        }
        pen.ctx.restore();
      },
    }),
  };
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} time @param {number} player */
function ripple({ ctx, theme }, x, y, time, player) {
  ctx.save();
  ctx.globalAlpha = 1 - time;
  ctx.strokeStyle = theme.sides[player];
  ctx.lineWidth = 0.12;
  ctx.beginPath();
  ctx.arc(x, y, 0.35 + 0.5 * time, 0, 2 * Math.PI);
  ctx.stroke();
  ctx.restore();
}

/** @param {Pen} pen @param {Blow} blow @param {number} flown */
function shot({ ctx, theme }, { x, y, from_x, from_y, by, cause }, flown) {
  if (from_x === null || from_y === null) return;
  const [tipX, tipY] = [from_x + (x - from_x) * flown, from_y + (y - from_y) * flown];
  const weight = cause === "cannon" ? 1.7 : 1;
  ctx.lineCap = "round";
  for (const [colour, width] of /** @type {const} */ ([
    [theme.sides[by], 0.12],
    [theme.spark, 0.05],
  ])) {
    ctx.strokeStyle = ctx.fillStyle = colour;
    ctx.lineWidth = width * weight;
    ctx.beginPath();
    ctx.moveTo(from_x, from_y);
    ctx.lineTo(tipX, tipY);
    ctx.stroke();
    ctx.beginPath();
    ctx.arc(tipX, tipY, (0.06 + width / 2) * weight, 0, 2 * Math.PI);
    ctx.fill();
  }
}

/** @param {Pen} pen @param {Blow} blow @param {number} time */
function debris({ ctx, theme }, { x, y, player }, time) {
  const spread = 1 - (1 - time) ** 2;
  ctx.fillStyle = theme.spark;
  ctx.beginPath();
  ctx.arc(x, y, 0.5 * (1 - spread), 0, 2 * Math.PI);
  ctx.fill();
  for (let shard = 0; shard < 10; shard++) {
    const [angle, reach] = [shard * 2.4 + x + y, spread * (0.45 + 0.15 * (shard % 3))];
    ctx.fillStyle = shard % 3 ? theme.sides[player] : theme.blast;
    ctx.fillRect(x + Math.cos(angle) * reach - 0.07, y + Math.sin(angle) * reach - 0.07, 0.14, 0.14);
  }
}

/** Plays clips one after another, until they end or `signal` aborts.
 * @param {Clip[]} clips @param {number} speed @param {(frame: Partial<Picture>) => void} show
 * @param {AbortSignal} signal */
export async function playClips(clips, speed, show, signal) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const clip of clips) {
    const start = performance.now();
    for (let time = 0; time < 1; time = ((performance.now() - start) * speed) / clip.duration) {
      if (signal.aborted) return;
      show(clip.at(time));
      await new Promise(requestAnimationFrame);
    }
  }
}
