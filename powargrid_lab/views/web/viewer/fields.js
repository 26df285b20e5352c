// The field overlay: its menus, its key, and its colours. The values come from views/scenes/field_scene.py.

import { heatOfValues } from "../board/scale.js";
import { tileAtIndex } from "../board/scene.js";
import { make, seatBadge } from "../common/dom.js";
import { formatScore } from "../common/numbers.js";
import { colourBar } from "./panels.js";

/**
 * @import { Heat, Moment, Setting, Tile } from "../board/scene.js"
 *
 * @typedef {{hundredths: number[], note?: string}} FieldValues A value for each tile, or none, with any caution.
 * @typedef {(name: string, seat: number, moment: Moment) => Promise<FieldValues>} FieldSource
 */

const BLANK_TILE = -999;
const STALE_AFTER_MS = 250; // the last moment's overlay stays this long, so that stepping does not flicker

export class FieldOverlay {
  /** @type {Heat | null} */
  heat = null;
  key = make("div", "field-key");
  #field = Object.assign(make("select", "menu"), { ariaLabel: "Field" });
  #side = Object.assign(make("select", "menu"), { ariaLabel: "Field for", hidden: true });
  menus = make("div", "menus", make("span", "muted", "Field"), this.#field, this.#side);
  /** @type {number[]} */
  #hundredths = [];
  /** @type {Moment} */
  #moment = [0, 0];
  #loading = new AbortController();
  #sideIsChosen = false;
  #setting;
  #source;
  #onChange;

  /** @param {Setting} setting @param {FieldSource} source
   * @param {() => void} onChoose hears of the user's choice @param {() => void} onChange hears of new colours */
  constructor(setting, source, onChoose, onChange) {
    this.#setting = setting;
    this.#source = source;
    this.#onChange = onChange;
    this.#field.add(new Option("none", ""));
    for (const { name, words } of setting.fields)
      this.#field.add(Object.assign(new Option(name, name), { title: words }));
    for (const seat of setting.labels.keys()) this.#side.add(new Option(`for player ${seat}`, String(seat)));
    this.menus.onchange = () => {
      this.#side.hidden = !this.#field.value;
      this.#sideIsChosen = Boolean(this.#field.value);
      onChoose();
      this.#load();
    };
  }

  /** Until a field is chosen, the side follows the mover.
   * @param {Setting} setting @param {Moment} moment @param {number | null} mover */
  show(setting, moment, mover) {
    this.#setting = setting;
    this.#moment = moment;
    if (!this.#sideIsChosen) this.#side.selectedIndex = mover ?? 0;
    if (this.#field.value) this.#load();
  }

  /** A line for the inspector, if the tile is coloured. @param {Tile} tile */
  describe([x, y]) {
    const value = this.#hundredths[y * this.#setting.ground.grid[0].length + x] ?? BLANK_TILE;
    if (value === BLANK_TILE) return "";
    return make("div", "why", `${this.#field.value}: `, make("b", "", formatScore(value / 100)));
  }

  async #load() {
    this.#loading.abort();
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    if (!this.#field.value) return this.#paint({ hundredths: [] });
    const giveUp = () => signal.aborted || this.#paint({ hundredths: [], note: "Working it out…" });
    const timer = setTimeout(giveUp, STALE_AFTER_MS);
    const values = await this.#source(this.#field.value, this.#side.selectedIndex, this.#moment).catch((error) => ({
      hundredths: [],
      note: String(error.message),
    }));
    clearTimeout(timer);
    if (!signal.aborted) this.#paint(values);
  }

  /** @param {FieldValues} values */
  #paint({ hundredths, note }) {
    const { fields, ground, labels } = this.#setting;
    const [field, seat] = [fields.find(({ name }) => name === this.#field.value), this.#side.selectedIndex];
    /** @type {[x: number, y: number, value: number][]} */
    const shown = hundredths.flatMap((value, at) =>
      value === BLANK_TILE ? [] : [[...tileAtIndex(at, ground), value / 100]],
    );
    this.#hundredths = hundredths;
    this.heat = field ? heatOfValues(shown, field) : null;
    this.key.replaceChildren();
    if (field) {
      const whose = make("b", "", `${field.name} for `, seatBadge(seat), `${labels[seat]}. `);
      const empty = hundredths.length > 0 && "No tile is coloured at this moment.";
      const scale = this.heat ? colourBar(this.heat.legend, field.unit) : make("div", "legend muted", empty);
      this.key.append(scale, make("div", "meaning", whose, field.words, note && make("span", "warning", ` ${note}`)));
    }
    this.#onChange();
  }
}
