// Which part of a board is in view, and how large. Lengths are in CSS pixels, from the corner inside the rulers.

/** @typedef {{x: number, y: number}} Point */

const LARGEST_TILE = 64;
const SHARP_FROM = 4; // device pixels to a tile; to round down a smaller one would waste much of the room

export class Viewport {
  #room = { x: 0, y: 0 };
  #tiles = { x: 1, y: 1 };
  /** The point of the board, in tiles, that is in the middle of the view. */
  #middle = { x: 0, y: 0 };
  /** The size of tile that the user has asked for; 0 stands for the whole board. */
  #wanted = 0;
  #ratio = 1;

  /** A board of another size is shown whole.
   * @param {Point} room @param {Point} tiles the numbers of columns and rows @param {number} ratio of device pixels */
  arrange(room, tiles, ratio) {
    if (tiles.x !== this.#tiles.x || tiles.y !== this.#tiles.y) this.showAll();
    this.#room = room;
    this.#tiles = tiles;
    this.#ratio = ratio;
    this.panBy({ x: 0, y: 0 });
  }

  /** A tile's size, which is 0 until there is room. */
  get tile() {
    return this.#sharp(Math.max(this.#fitting, this.#wanted));
  }

  get zoomed() {
    return this.#wanted > this.#fitting;
  }

  get canZoomIn() {
    return Math.max(this.#fitting, this.#wanted) < LARGEST_TILE;
  }

  /** The width and height of the view. A zoomed one takes all the room. @returns {Point} */
  get size() {
    return this.zoomed ? this.#room : this.#wholeSize;
  }

  /** How much of the board is out of view, to the left and above; a gap there is negative. @returns {Point} */
  get hidden() {
    const { tile, size } = this;
    const rounded = (/** @type {number} */ length) => Math.round(length * this.#ratio) / this.#ratio;
    return { x: rounded(this.#middle.x * tile - size.x / 2), y: rounded(this.#middle.y * tile - size.y / 2) };
  }

  /** @param {number} factor @param {Point} about the place that holds still, from the middle of the view */
  zoomBy(factor, about) {
    const before = this.tile;
    this.#wanted = Math.min(Math.max(this.#fitting, this.#wanted) * factor, LARGEST_TILE);
    if (this.#wanted < this.#fitting * 1.001) this.showAll(); // so that as many steps out as in end there
    const growth = this.tile / before - 1;
    this.panBy({ x: -about.x * growth, y: -about.y * growth });
  }

  /** Moves the board under the view. It always covers the place that it has when whole, so that zooming in
   * on any tile leaves that tile where it is. @param {Point} by */
  panBy(by) {
    const { tile } = this;
    if (!tile) return;
    for (const axis of /** @type {const} */ (["x", "y"])) {
      const least = this.#wholeSize[axis] / tile / 2;
      const wanted = this.#middle[axis] - by[axis] / tile;
      this.#middle[axis] = Math.min(Math.max(wanted, least), this.#tiles[axis] - least);
    }
  }

  showAll() {
    this.#wanted = 0;
    this.#middle = { x: this.#tiles.x / 2, y: this.#tiles.y / 2 };
  }

  /** Tiles are whole device pixels, so that their edges are sharp. @param {number} tile */
  #sharp(tile) {
    const pixels = tile * this.#ratio;
    return (pixels < SHARP_FROM ? pixels : Math.floor(pixels)) / this.#ratio;
  }

  /** @returns {Point} */
  get #wholeSize() {
    const tile = this.#sharp(this.#fitting);
    return { x: this.#tiles.x * tile, y: this.#tiles.y * tile };
  }

  get #fitting() {
    return Math.min(this.#room.x / this.#tiles.x, this.#room.y / this.#tiles.y);
  }
}
