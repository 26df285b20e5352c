// The scene description, as views/scenes/scene.py and views/scenes/heat.py make it, and the positions within a turn.

/**
 * @typedef {[x: number, y: number]} Tile
 * @typedef {[turn: number, step: number]} Moment
 * @typedef {[x: number, y: number, player: number, piece: string, hp: number, charges: number,
 *   direction: string | null, overcharged: boolean, powered: boolean]} Piece
 * @typedef {{name: string, hp: number, tiles: Tile[], slabs: [x: number, y: number, across: number, down: number][],
 *   plate: [x: number, y: number, width: number]}} Structure
 * @typedef {{grid: string[], hp: Record<string, number>, seats: number, structures?: Structure[],
 *   forbidden?: [x: number, y: number, seats: number[]][]}} Ground
 * @typedef {{round: number, mover: number | null, pieces: Piece[], power: number[], income: number[],
 *   alive: number[]}} Position
 * @typedef {{words: string, structures: string[], round: number | null}} Aim
 * @typedef {{name: string, unit: string, words: string, ramp: string, depth: number,
 *   span: [number, number]}} FieldKey
 * @typedef {{map: string, seed: string, labels: string[], teams: number[], ground: Ground, start: Position,
 *   briefing: string, aims: [seat: number, parts: Aim[]][], fields: FieldKey[],
 *   name?: string, outcome?: string, parting?: Moment | null}} Setting The last three are for one of two branches.
 * @typedef {{lengths: number[], finished: number, result: string | null, faulted: boolean, unreadable: string[],
 *   waiting: boolean}} Progress
 *
 * @typedef {{colours: string[], ticks: [place: number, label: string][], log: boolean}} Legend
 * @typedef {{cells: [x: number, y: number, colour: string, dark: boolean, label: string][], legend: Legend}} Heat
 * @typedef {{purpose: string, search: number, tiles: Tile[]}} Path
 * @typedef {[tile: Tile | null, option: string | null, score: number, terms: Record<string, number>,
 *   chosen: boolean, reason: string | null, number: number]} Candidate
 * @typedef {[chosen: boolean, reason: string | null]} Verdict
 * @typedef {{option: string | null, numbers: number[], tiles: number[], terms: [name: string, column: number[]][],
 *   scores: number[] | null}} CandidateGroup
 * @typedef {{groups: CandidateGroup[], verdict: Verdict, exceptions: [number, Verdict][]}} Candidates
 * @typedef {{number: number | null, step: number, kind: string, source: string | null, paths: Path[]}} Occasion
 * @typedef {Occasion & {candidates: Candidate[], values?: Grid["values"], leaderWas?: number}} Decision
 *   Its candidates are best first. A grid has `values`, and a re-weighted decision the old rank of its leader.
 * @typedef {{corners: [x: number, y: number, colour: string][], key: [name: string, colour: string][]}} Leaders
 * @typedef {Decision & {option: string | null, heat: Heat | null, chosen: Tile[], leaders: Leaders}} Scores
 *   A decision as the board shows it.
 * @typedef {{step: number, name: string, values: [x: number, y: number, value: number][]}} Grid
 * @typedef {{step: number, kind: "mark" | "path", name: string, tiles: Tile[]}} Drawing
 *
 * @typedef {{text: string, ok: boolean, source?: string | null}} Caption
 * @typedef {Caption & {tile: Tile | null, changed: Piece[], power: number, income: number, paths: Path[]}} Step
 * @typedef {{event: string, phase: string, player: number, x: number, y: number, amount: number,
 *   cause: string, by: number, from_x: number | null, from_y: number | null}} Blow
 * @typedef {{step: number, round: number, player: number, level: string, text: string,
 *   source: string | null}} Message
 *
 * @typedef {object} Turn
 * @property {number} number
 * @property {number} round
 * @property {number} player
 * @property {Position} start
 * @property {Step[]} steps all but the last step, which is the `ending`
 * @property {Caption} ending
 * @property {Blow[]} events the hits and destruction of the ending
 * @property {Position} end
 * @property {(Occasion & {columns: Candidates})[]} decisions
 * @property {Grid[]} grids
 * @property {Drawing[]} drawings
 * @property {{player: number, name: string, step: number, decision: number}[]} states those from earlier turns first
 * @property {Message[]} console
 */

/** A number that stands for a tile in a Map or a Set. @param {number} x @param {number} y */
export function tileKey(x, y) {
  return y * 1024 + x;
}

/** The tile with a number, counting row by row. @param {number} index @param {Ground} ground @returns {Tile} */
export function tileAtIndex(index, { grid }) {
  return [index % grid[0].length, Math.floor(index / grid[0].length)];
}

/** @param {Tile | Piece | null} a @param {Tile | Piece | null} b */
export function sameTile(a, b) {
  return a !== null && b !== null && a[0] === b[0] && a[1] === b[1];
}

/** The tiles after `from` on the way to `to`, so that a quick stroke leaves no gaps.
 * @param {Tile} from @param {Tile} to @returns {Tile[]} */
export function tilesTowards([x, y], [toX, toY]) {
  const steps = Math.max(Math.abs(toX - x), Math.abs(toY - y));
  const along = (/** @type {number} */ a, /** @type {number} */ b, /** @type {number} */ i) =>
    Math.round(a + ((b - a) * (i + 1)) / steps);
  return Array.from({ length: steps }, (_, i) => [along(x, toX, i), along(y, toY, i)]);
}

/** The position after `done` steps of a turn. @param {Turn} turn @param {number} done @returns {Position} */
export function positionAfter(turn, done) {
  if (done > turn.steps.length) return turn.end;
  const pieces = new Map(turn.start.pieces.map((piece) => [tileKey(piece[0], piece[1]), piece]));
  const power = [...turn.start.power];
  const income = [...turn.start.income];
  for (const step of turn.steps.slice(0, done)) {
    for (const piece of step.changed) pieces.set(tileKey(piece[0], piece[1]), piece);
    power[turn.player] = step.power;
    income[turn.player] = step.income;
  }
  return { ...turn.start, pieces: [...pieces.values()], power, income };
}
