// The map editor's palette, and the controls that it is made of.

import { drawShape } from "../board/pieces.js";
import { make, seatBadge } from "../common/dom.js";

/**
 * @import { Ground, Tile } from "../board/scene.js"
 * @import { Theme } from "../common/theme.js"
 */

const EDITOR_BRUSHES = {
  land: "Land",
  water: "Water",
  rock: "Rock",
  plant: "Plant site",
  line: "Line",
  substation: "Substation",
  tower: "Tower",
  cannon: "Cannon",
  structure: "Structure",
  forbidden: "Forbidden",
  erase: "Erase",
};
const FACINGS = ["north", "east", "south", "west"];
const ICON_PIXELS = 64;

/** @param {string} text @param {() => void} onclick */
export function editorButton(text, onclick, classes = "") {
  return Object.assign(make("button", `editor-button ${classes}`, text), { type: "button", onclick });
}

/** A labelled input, or with a list for `type` a menu. An empty number is null.
 * @param {string} name @param {"text" | "number" | string[]} type @param {(value: any) => void} [onChange] */
export function editorField(name, type, onChange) {
  const input = /** @type {HTMLInputElement} */ (
    Array.isArray(type)
      ? make("select", "", ...type.map((option) => make("option", "", option)))
      : Object.assign(make("input", ""), { type })
  );
  let typing = false;
  input.ariaLabel = name;
  input.oninput = () => (typing = true);
  input.onblur = () => (typing = false);
  const commit = () => {
    if (!typing) return;
    typing = false;
    onChange?.(type !== "number" ? input.value : input.value === "" ? null : input.valueAsNumber);
  };
  input.onchange = commit;
  // In JupyterLab, Enter does not lead to a change event.
  input.onkeydown = ({ key }) => void (key === "Enter" && commit());
  /** Leaves what is being typed alone, unless `forced`. @param {unknown} value */
  const show = (value, forced = false) => {
    if (forced || !typing) input.value = String(value ?? "");
  };
  return { input, show, label: make("label", "editor-field", make("span", "muted", name), input) };
}

export class EditorTools {
  #kind = "water";
  #seat = 0;
  /** @type {Theme | null} */
  #theme = null;
  #seats = make("div", "editor-owners");
  #direction = editorField("Facing", FACINGS, () => this.#show());
  #name = editorField("Structure name", "text");
  #hp = editorField("Hit points", "number");
  #mirror = editorField("Mirror", ["off", "left-right", "top-bottom", "half turn"], () => this.#show());
  #brushes = Object.entries(EDITOR_BRUSHES).map(([kind, text]) => {
    const icon = Object.assign(make("canvas", ""), { width: ICON_PIXELS, height: ICON_PIXELS });
    const button = editorButton(text, () => this.#choose(kind, this.#seat));
    button.prepend(icon);
    return { kind, icon, button };
  });
  #reflect;

  /** @param {(how: string) => void} onReflect */
  constructor(onReflect) {
    this.#reflect = editorButton("Mirror what is there", () => onReflect(this.#mirror.input.value));
    this.#reflect.title = "Copy the left or top half of the board over the other half";
    this.#name.show("wall");
    this.#hp.show(10);
    this.element = make(
      "div",
      "editor-tools",
      this.#seats,
      make("div", "editor-brushes", ...this.#brushes.map(({ button }) => button)),
      ...[this.#direction, this.#name, this.#hp, this.#mirror].map(({ label }) => label),
      this.#reflect,
    );
  }

  /** The arguments of `MapEditor.paint`, but for the tiles. */
  brush() {
    const [direction, name, mirror] = [this.#direction, this.#name, this.#mirror].map(({ input }) => input.value);
    const hp = this.#hp.input.valueAsNumber;
    return { brush: this.#kind, seat: this.#seat, direction, name, hp, mirror: mirror === "off" ? null : mirror };
  }

  /** Where else the mirror would paint. @param {Tile[]} tiles @param {Ground} ground @returns {Tile[]} */
  images(tiles, { grid }) {
    const { mirror } = this.brush();
    if (!mirror) return [];
    return tiles.map(([x, y]) => [
      mirror === "top-bottom" ? x : grid[0].length - 1 - x,
      mirror === "left-right" ? y : grid.length - 1 - y,
    ]);
  }

  /** @param {number} count */
  setSeats(count) {
    if (count === this.#seats.querySelectorAll("button").length) return;
    const buttons = Array.from({ length: count }, (_, seat) => {
      const button = editorButton("", () => this.#choose(this.#kind, seat));
      button.append(seatBadge(seat));
      return Object.assign(button, { ariaLabel: `Player ${seat}` });
    });
    this.#seats.replaceChildren(make("span", "muted", "Player"), ...buttons);
    this.#choose(this.#kind, Math.min(this.#seat, count - 1));
  }

  /** @param {Theme} theme */
  setTheme(theme) {
    this.#theme = theme;
    this.#show();
  }

  /** @param {string} kind @param {number} seat */
  #choose(kind, seat) {
    [this.#kind, this.#seat] = [kind, seat];
    this.#show();
  }

  #show() {
    for (const [seat, button] of this.#seats.querySelectorAll("button").entries()) {
      button.ariaPressed = String(seat === this.#seat);
    }
    this.#direction.label.hidden = this.#kind !== "cannon";
    this.#name.label.hidden = this.#hp.label.hidden = this.#kind !== "structure";
    this.#reflect.disabled = !this.brush().mirror;
    for (const { kind, icon, button } of this.#brushes) {
      button.ariaPressed = String(kind === this.#kind);
      if (this.#theme) this.#drawIcon(icon, kind, this.#theme);
    }
  }

  /** @param {HTMLCanvasElement} icon @param {string} kind @param {Theme} theme */
  #drawIcon(icon, kind, theme) {
    const ctx = /** @type {CanvasRenderingContext2D} */ (icon.getContext("2d"));
    const palette = { ...theme, side: theme.sides[this.#seat] };
    ctx.setTransform(ICON_PIXELS, 0, 0, ICON_PIXELS, ICON_PIXELS / 2, ICON_PIXELS / 2);
    ctx.fillStyle = { water: theme.water, rock: theme.rock, structure: palette.side }[kind] ?? theme.land;
    ctx.fillRect(-0.5, -0.5, 1, 1);
    const turns = kind === "cannon" ? FACINGS.indexOf(this.#direction.input.value) : 0;
    const pen = /** @type {import("../board/pieces.js").Pen} */ ({ ctx });
    if (kind !== "land") drawShape(pen, kind, 0, 0, { ...palette, mortar: `${theme.outline}50` }, turns);
  }
}
