// The lab's sliders and switches.

import { make } from "../common/dom.js";

/** @import { Ask, LabScene } from "./scene.js" */

const TILE_STOPS = [...stops(0, 10, 0.5), ...stops(11, 20, 1), null];
const FIELD_STOPS = [...stops(0, 2, 0.25), ...stops(2.5, 10, 0.5), 12, 15, 20, 30, 50, 100];
/** Each slider has stops, so that one can reach both 0.001 and 1000. null is infinity.
 * @type {Record<string, [label: string, stops: (number | null)[], meaning?: string]>} */
const SLIDERS = {
  own_cost: ["Own tile", TILE_STOPS],
  empty_cost: ["Empty tile", TILE_STOPS],
  enemy_cost: ["Enemy tile", [...stops(0, 50, 1), 60, 70, 80, 100, 200, 500, 1000, null]],
  jitter: ["Jitter", [0, 0.001, 0.01, 0.1, 0.2, 0.5, 1, 1.5, 2, 3, 4, 5, 7, 10, 15, 20, 50, 100]],
  heuristic_weight: ["Heuristic weight", [...stops(0, 3, 0.1), ...stops(3.5, 6, 0.5), 7, 8, 10, 20, 100, null]],
  avoid_fire: ["Avoid fire", FIELD_STOPS, "Added for each point of damage from enemy weapons that are charged now"],
  avoid_threat: ["Avoid threat", FIELD_STOPS, "Added for each point of damage that enemies could do next turn"],
  keep_to_territory: ["Keep to territory", FIELD_STOPS, "Added in full deep in enemy territory, and not in your own"],
  seek_targets: [
    "Seek targets",
    FIELD_STOPS,
    "Added in full where a tower would hit nothing, and less for each target",
  ],
  seek_bottlenecks: ["Seek bottlenecks", FIELD_STOPS, "Added in full on a tile that blocks none of the enemy’s routes"],
};
/** @type {[name: string, weight: number | null][]} */
const ALGORITHMS = [
  ["Dijkstra", 0],
  ["A*", 1],
  ["Weighted", 5],
  ["Greedy", null],
];
const RIVALS = {
  "": "nothing",
  dijkstra: "Dijkstra",
  astar: "A*",
  weighted: "weighted A*",
  greedy: "greedy",
  unchanged: "the first settings",
  pinned: "pinned settings",
  student: "your search",
};
const LAYER_NAMES = { search: "search", cost: "cost", g: "g", h: "h", f: "f", none: "none" };

/** @param {number} first @param {number} last @param {number} by */
function stops(first, last, by) {
  return Array.from({ length: Math.round((last - first) / by) + 1 }, (_, i) => Number((first + i * by).toFixed(3)));
}

/** @param {string} text @param {string} title @param {() => void} onClick */
export function textButton(text, title, onClick) {
  return Object.assign(make("button", "lab-button", text), { type: "button", title, onclick: onClick });
}

/** Buttons of which at most one is pressed.
 * @template Value
 * @param {string} name @param {[string, Value, string?][]} choices @param {(value: Value) => void} pick */
export function choiceRow(name, choices, pick) {
  const buttons = choices.map(([text, value, title = ""]) => textButton(text, title, () => pick(value)));
  const root = Object.assign(make("div", "lab-choices", ...buttons), { role: "group", ariaLabel: name });
  const show = (/** @type {Value} */ chosen) => {
    for (const [i, button] of buttons.entries()) button.ariaPressed = String(choices[i][1] === chosen);
  };
  return { root, show };
}

export class LabControls {
  /** @type {((scene: LabScene) => void)[]} */
  #updates = [];
  #ask;

  /** @param {LabScene} scene @param {Ask} ask */
  constructor({ controls, board }, ask) {
    this.#ask = ask;
    const names = Object.keys(controls.sliders);
    const costs = names.filter((name) => name.endsWith("_cost") || name === "jitter");
    const fields = names.filter((name) => SLIDERS[name][1] === FIELD_STOPS);
    const algorithms = choiceRow("Algorithm", ALGORITHMS, (value) => this.#set("heuristic_weight", value ?? "greedy"));
    const layers = choiceRow("Colour by", Object.entries(LAYER_NAMES), (value) => this.#set("layer", value));
    this.#updates.push((now) => algorithms.show(now.controls.sliders.heuristic_weight));
    this.#updates.push((now) => layers.show(now.look.layer));
    const reseed = textButton("New jitter", "Draw the noise from the next seed", () => ask("reseed"));
    this.root = make(
      "div",
      "lab-controls",
      section("Costs", reseed, ...costs.map((name) => this.#slider(name))),
      fields.length > 0 && section("Add fields to the cost", null, ...fields.map((name) => this.#slider(name))),
      section(
        "Search",
        null,
        algorithms.root,
        this.#slider("heuristic_weight"),
        this.#rivals(),
        !board.game && this.#switch("diagonal", "Diagonal steps", (now) => now.controls.diagonal),
      ),
      section(
        "Show",
        null,
        layers.root,
        this.#switch("arrows", "Arrows to parents", (now) => now.look.arrows),
        this.#switch("mark_overestimates", "Overestimates", (now) => now.look.mark_overestimates),
        board.game && this.#switch("defender", "Enemy’s reach next turn", (now) => now.look.defender),
      ),
    );
  }

  /** @param {LabScene} scene */
  show(scene) {
    for (const update of this.#updates) update(scene);
  }

  /** @param {string} name @param {unknown} value */
  #set(name, value) {
    return this.#ask("set", { [name]: value });
  }

  /** @param {string} name */
  #slider(name) {
    const [label, values, meaning = ""] = SLIDERS[name];
    const range = Object.assign(make("input", ""), { type: "range", max: values.length - 1, ariaLabel: label });
    const box = Object.assign(make("input", "lab-number"), { inputMode: "decimal", ariaLabel: `${label}, exactly` });
    const row = make("div", "lab-slider", make("span", "", label), range, box);
    const display = (/** @type {number | null} */ value) => {
      box.value = range.ariaValueText = String(value ?? "∞");
    };
    range.oninput = () => {
      display(values[range.valueAsNumber]);
      this.#set(name, values[range.valueAsNumber] ?? (name === "heuristic_weight" ? "greedy" : "blocked"));
    };
    box.onchange = () => {
      this.#set(name, box.value.trim() && Number.isFinite(Number(box.value)) ? Number(box.value) : box.value);
      box.blur();
    };
    this.#updates.push(({ controls }) => {
      const value = controls.sliders[name];
      const stop = values.findIndex((each) => (each ?? Infinity) >= (value ?? Infinity));
      range.value = String(stop < 0 ? values.length - 1 : stop);
      if (!box.matches(":focus")) display(value);
      const unused = name.endsWith("_cost") && controls.functions.cost.language === "python";
      row.classList.toggle("pg-lab-unused", unused);
      row.title = unused ? "The Python cost function sets the costs" : meaning;
    });
    return row;
  }

  /** @param {string} name @param {string} label @param {(scene: LabScene) => boolean} isOn */
  #switch(name, label, isOn) {
    const box = Object.assign(make("input", ""), { type: "checkbox", onchange: () => this.#set(name, box.checked) });
    this.#updates.push((scene) => (box.checked = isOn(scene)));
    return make("label", "lab-switch", box, label);
  }

  #rivals() {
    const options = Object.entries(RIVALS).map(([value, text]) => new Option(text, value));
    for (const option of options) option.hidden = option.value === "pinned" || option.value === "student";
    const select = Object.assign(make("select", "lab-select", ...options), { ariaLabel: "Beside it" });
    select.onchange = () => this.#set("versus", select.value || null);
    this.#updates.push(({ controls }) => (select.value = controls.versus ?? ""));
    const pin = textButton("Pin", "Keep these settings beside whatever you change next", () => this.#ask("pin"));
    return make("div", "lab-rivals", make("span", "", "Beside it"), select, pin);
  }
}

/** @param {string} title @param {Node | null} extra @param {...(Node | false)} rows */
function section(title, extra, ...rows) {
  return make("div", "lab-section", make("div", "lab-heading", title, extra), ...rows);
}
