// The wheel, drags and pinches that zoom and pan a board. Its owner hears only of the pointer events that are left over.

/**
 * @import { Point } from "./viewport.js"
 *
 * @typedef {object} Movable
 * @property {() => boolean} paints whether a plain drag is the owner's
 * @property {() => boolean} zoomed
 * @property {(factor: number, about: Point) => void} zoom `about` is a place in the window
 * @property {(by: Point) => void} pan
 */

const MOUSE_SLOP = 5; // pixels that a press can move and still be a click
const FINGER_SLOP = 10;
const MIDDLE_BUTTON = 1;
const WHEEL_NOTCH = 30; // a trackpad's pinch comes as many small deltas, and a mouse's notch as one that is cut to this

/** @param {MouseEvent} event @returns {Point} */
function placeOf({ clientX, clientY }) {
  return { x: clientX, y: clientY };
}

/** @param {Point} one @param {Point} other */
function pixelsApart(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}

export class Gestures {
  /** Where each pointer that is down was last seen. @type {Map<number, Point>} */
  #pointers = new Map();
  /** What the latest press is for. It is undecided until it moves, ends or is joined by a second finger.
   * @type {"undecided" | "owner" | "view"} */
  #purpose = "owner";
  /** A finger's press, which must not paint until it is known not to begin a pinch. @type {PointerEvent | null} */
  #heldBack = null;
  #forwarding = false;
  #canvas;
  #board;

  /** @param {HTMLElement} host @param {HTMLCanvasElement} canvas @param {Movable} board @param {AbortSignal} signal */
  constructor(host, canvas, board, signal) {
    this.#canvas = canvas;
    this.#board = board;
    /** The host hears of the canvas's events before the canvas does.
     * @template {keyof HTMLElementEventMap} Type
     * @param {Type} type @param {(event: HTMLElementEventMap[Type]) => void} listener */
    const intercept = (type, listener) =>
      host.addEventListener(type, (event) => event.target === canvas && !this.#forwarding && listener(event), {
        capture: true,
        passive: false,
        signal,
      });
    intercept("wheel", (event) => this.#wheel(event));
    intercept("pointerdown", (event) => this.#press(event));
    intercept("pointermove", (event) => this.#move(event));
    intercept("pointerup", (event) => this.#release(event));
    intercept("pointercancel", (event) => this.#release(event));
    intercept("click", (event) => this.#purpose === "view" && event.stopPropagation());
    intercept("touchmove", (event) => {
      if (event.targetTouches.length > 1 && event.cancelable) event.preventDefault(); // or two fingers scroll the page
    });
  }

  /** The plain wheel is left to scroll the page. Browsers report a pinch on a trackpad as the wheel with Ctrl.
   * @param {WheelEvent} event */
  #wheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const delta = Math.max(-WHEEL_NOTCH, Math.min(event.deltaY, WHEEL_NOTCH));
    this.#board.zoom(Math.exp(-delta / 100), placeOf(event));
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.isPrimary) this.#pointers.clear(); // a release outside the canvas may have gone unheard
    this.#pointers.set(event.pointerId, placeOf(event));
    this.#heldBack = null;
    const asksToPan = event.button === MIDDLE_BUTTON || (event.button === 0 && event.shiftKey && this.#board.paints());
    if (this.#pointers.size > 1) {
      if (this.#purpose === "owner") this.#forward("pointercancel", event);
      this.#takeOver(event);
    } else if (asksToPan && this.#board.zoomed()) {
      event.preventDefault(); // the browser would select text, or scroll
      this.#takeOver(event);
    } else if (!this.#board.paints()) {
      this.#purpose = event.button === 0 ? "undecided" : "owner";
    } else if (event.pointerType === "touch") {
      this.#purpose = "undecided";
      this.#heldBack = event;
      event.stopPropagation();
    } else {
      this.#purpose = "owner";
    }
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (!event.buttons) this.#pointers.delete(event.pointerId);
    const [from, to] = [this.#pointers.get(event.pointerId), placeOf(event)];
    if (!from) return;
    if (this.#purpose === "undecided") {
      if (pixelsApart(from, to) < (event.pointerType === "mouse" ? MOUSE_SLOP : FINGER_SLOP)) return;
      if (this.#board.zoomed() && !this.#board.paints()) this.#takeOver(event);
      else this.#leaveToOwner();
    }
    this.#pointers.set(event.pointerId, to);
    if (this.#purpose !== "view") return;
    event.stopPropagation();
    const other = [...this.#pointers.values()].find((place) => place !== to);
    if (other) this.#pinch(other, from, to);
    else this.#board.pan({ x: to.x - from.x, y: to.y - from.y });
  }

  /** The board follows the point halfway between two fingers.
   * @param {Point} still one finger @param {Point} from where the other was @param {Point} to where it is */
  #pinch(still, from, to) {
    const [before, after] = [from, to].map((place) => Math.max(1, pixelsApart(still, place)));
    this.#board.zoom(after / before, { x: (still.x + from.x) / 2, y: (still.y + from.y) / 2 });
    this.#board.pan({ x: (to.x - from.x) / 2, y: (to.y - from.y) / 2 });
  }

  /** @param {PointerEvent} event */
  #release(event) {
    this.#pointers.delete(event.pointerId);
    this.#canvas.style.cursor = "";
    if (this.#purpose === "view") event.stopPropagation();
    else if (event.type === "pointerup") this.#leaveToOwner();
  }

  /** @param {PointerEvent} event */
  #takeOver(event) {
    this.#purpose = "view";
    this.#canvas.setPointerCapture(event.pointerId);
    this.#canvas.style.cursor = "grabbing";
    event.stopPropagation();
  }

  #leaveToOwner() {
    this.#purpose = "owner";
    if (this.#heldBack) this.#forward("pointerdown", this.#heldBack);
    this.#heldBack = null;
  }

  /** Gives the owner an event. @param {string} type @param {PointerEvent} like */
  #forward(type, like) {
    this.#forwarding = true;
    this.#canvas.dispatchEvent(new PointerEvent(type, like));
    this.#forwarding = false;
  }
}
