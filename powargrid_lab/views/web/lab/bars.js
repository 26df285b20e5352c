// The rows under the lab's boards: the key, the player of the search, and "Does it win?" with "Tune".

import { iconButton, make } from "../common/dom.js";
import LAB_ART from "./art.json" with { type: "json" };
import { textButton } from "./controls.js";
import { spanOf, VALUE_LAYERS } from "./drawing.js";
import { brief } from "./scene.js";

/**
 * @import { LuaPanel } from "./editor.js"
 * @import { Paint } from "./drawing.js"
 * @import { Ask, LabScene, Pane, Trial } from "./scene.js"
 */

/** @type {Record<string, string>} */
const LAYER_MEANINGS = { cost: "cost to enter", g: "g, cost so far", h: "h, guess at the rest", f: "f, the priority" };
const PLAYER_ICONS = {
  start: "M2 3h2v10H2zM14 3v10L5 8z",
  back: "M10.5 2l1.6 1.6L7.7 8l4.4 4.4L10.5 14l-6-6z",
  play: "M4 2l10 6-10 6z",
  pause: "M3 2h4v12H3zM9 2h4v12H9z",
  forward: "M5.5 2L3.9 3.6 8.3 8l-4.4 4.4L5.5 14l6-6z",
  end: "M12 3h2v10h-2zM2 3l9 5-9 5z",
};
const PLAY_SECONDS = 6; // for a whole search, however long
const SLOWEST = 8; // expansions a second

/** What the colours and marks on show mean. @param {LabScene} scene @param {number[]} span */
export function labKey({ look, board, panes }, [low, high]) {
  const entry = (/** @type {string} */ shape, /** @type {string} */ background, /** @type {string} */ text) => {
    const swatch = make("span", `lab-swatch lab-${shape}`);
    swatch.style.background = background;
    return make("span", "", swatch, text);
  };
  /** @param {Paint} paint @param {number} end */
  const tint = ({ colour, alpha }, end) =>
    colour +
    Math.round(255 * alpha[end])
      .toString(16)
      .padStart(2, "0");
  const ramp = (/** @type {Paint} */ paint) => `linear-gradient(90deg, ${tint(paint, 0)}, ${tint(paint, 1)})`;
  const searching = look.layer === "search" && !board.reach;
  const valued = VALUE_LAYERS.includes(look.layer) && low <= high;
  const overestimates = look.mark_overestimates && panes.some((pane) => pane.over.length);
  const uneven = (/** @type {Pane} */ { cost }) => {
    const [cheapest, dearest] = spanOf(cost.length, (at) => cost[at]);
    return cheapest < dearest;
  };
  const rough = !board.game && !VALUE_LAYERS.includes(look.layer) && panes.some(uneven);
  return [
    rough && entry("square", tint(LAB_ART.rough, 1), "costly ground"),
    valued && entry("ramp", ramp(LAB_ART.value), `${LAYER_MEANINGS[look.layer]}: ${brief(low)} to ${brief(high)}`),
    searching && entry("ramp", ramp(LAB_ART.visited), "visited, early to late"),
    (searching || (valued && look.step !== null)) && entry("square", tint(LAB_ART.frontier, 1), "frontier"),
    panes.some((pane) => pane.blocked.length) && entry("square", tint(LAB_ART.blocked, 1), "blocked"),
    board.placed.starts && entry("disc", LAB_ART.start, "start"),
    entry("diamond", LAB_ART.goal, board.placed.goals ? "goal" : "the AI’s goal"),
    overestimates && entry("triangle", LAB_ART.warning, "heuristic overestimates"),
    board.reach && entry("square", tint(LAB_ART.reach, 0), "enemy’s reach, in tiles to build"),
    board.reach && entry("square", tint(LAB_ART.reach, 1), "could hit a plant"),
  ].filter((entry) => entry instanceof HTMLElement);
}

/** Plays and scrubs the expansions. A step of null is the finished search. */
export class SearchPlayer {
  #scrubber = Object.assign(make("input", "lab-scrubber"), { type: "range", ariaLabel: "Expansions" });
  #count = make("span", "lab-count");
  #speed = make(
    "select",
    "lab-select",
    ...[0.25, 1, 4].map((by) => new Option(`${by}×`, String(by), by === 1, by === 1)),
  );
  #play = iconButton("Play the search", "Space", PLAYER_ICONS.play, () => this.toggle());
  #step = 0;
  #total = 0;
  #frame = 0;
  #moved;

  /** @param {(step: number | null, settled: boolean) => void} moved */
  constructor(moved) {
    this.#moved = moved;
    this.#speed.ariaLabel = "Speed";
    this.#play.classList.add("pg-play");
    this.#scrubber.oninput = () => this.go(this.#scrubber.valueAsNumber);
    const buttons = make(
      "div",
      "buttons",
      iconButton("Start", "Home", PLAYER_ICONS.start, () => this.go(0)),
      iconButton("Back an expansion", "←", PLAYER_ICONS.back, () => this.by(-1)),
      this.#play,
      iconButton("Next expansion", "→", PLAYER_ICONS.forward, () => this.by(1)),
      iconButton("End", "End", PLAYER_ICONS.end, () => this.go(Infinity)),
    );
    this.root = make("div", "lab-player", buttons, this.#scrubber, this.#count, this.#speed);
  }

  get playing() {
    return this.#frame !== 0;
  }

  /** @param {number | null} step @param {number} total */
  show(step, total) {
    [this.#step, this.#total] = [Math.min(step ?? total, total), total];
    Object.assign(this.#scrubber, { max: total, value: this.#step });
    this.#count.textContent = `${this.#step.toLocaleString("en")} / ${total.toLocaleString("en")}`;
  }

  /** @param {number} step */
  go(step) {
    this.stop();
    this.#report(step, true);
  }

  /** @param {number} steps */
  by(steps) {
    this.go(this.#step + steps);
  }

  toggle() {
    if (this.playing) return this.by(0);
    let [position, then] = [this.#step < this.#total ? this.#step : 0, performance.now()];
    const advance = () => {
      const [now, rate] = [performance.now(), Math.max(SLOWEST, this.#total / PLAY_SECONDS)];
      position += ((now - then) / 1000) * rate * Number(this.#speed.value);
      then = now;
      if (position >= this.#total) return this.go(Infinity);
      this.#frame = requestAnimationFrame(advance);
      this.#report(Math.floor(position), false);
    };
    this.#label("Pause", PLAYER_ICONS.pause);
    advance();
  }

  stop() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#label("Play the search", PLAYER_ICONS.play);
  }

  /** @param {number} step @param {boolean} settled */
  #report(step, settled) {
    this.show(Math.max(0, step), this.#total);
    this.#moved(this.#step < this.#total ? this.#step : null, settled);
  }

  /** @param {string} label @param {string} icon */
  #label(label, icon) {
    Object.assign(this.#play, { ariaLabel: label, title: `${label} (Space)` });
    this.#play.querySelector("path")?.setAttribute("d", icon);
  }
}

/** The score so far and its interval, on a scale from 0 to 100%. */
export class TrialBar {
  #band = make("span", "lab-band");
  #dot = make("span", "lab-dot");
  #text = make("span", "lab-verdict");
  #caveat = make("span", "lab-caveat");
  /** @type {Trial | null} */
  #trial = null;
  /** @type {string | null} why the latest press played nothing */
  #refusal = null;
  #starting = false;
  #ask;
  #lua;
  #button;
  #tune;
  #use;

  /** @param {Ask} ask @param {LuaPanel} lua */
  constructor(ask, lua) {
    this.#ask = ask;
    this.#lua = lua;
    const title = "Apply any Lua that you have typed, then play whole games on several maps against the unchanged AI";
    this.#button = textButton("", title, () => (this.#trial?.running ? ask("cancel") : this.#start("compare")));
    const tuning = "Search for the sliders that win most, then try the best on fresh seeds and maps";
    this.#tune = textButton("Tune", tuning, () => this.#start("tune"));
    this.#use = textButton("Use these", "Move the sliders to the tuned values", () => ask("use_tuned"));
    const ticks = ["0", "50%", "100%"].map((text) => make("span", "", text));
    const scale = make("span", "lab-scale", this.#band, this.#dot, make("span", "lab-ticks", ...ticks));
    this.root = make("div", "lab-trial", this.#button, this.#tune, scale, this.#text, this.#use, this.#caveat);
  }

  /** @param {Trial | null} trial */
  show(trial) {
    this.#trial = trial;
    this.refresh();
  }

  /** A verdict is only on show beside the settings and the text that earned it. */
  refresh() {
    const trial = this.#trial;
    if (!this.#lua.unapplied) this.#refusal = null;
    this.#button.textContent = trial?.running ? "Cancel" : "Does it win?";
    this.#tune.hidden = Boolean(trial?.running);
    this.#use.hidden = true;
    this.root.dataset.scored = String(Boolean(trial?.scored));
    this.#caveat.textContent = "";
    if (this.#refusal) {
      this.#say("failed", this.#refusal);
    } else if (!trial) {
      this.#say("none", "Play these settings against the unchanged AI, or tune them for winning.");
    } else if (trial.outdated || this.#lua.unapplied) {
      const advice = trial.running ? "Games with earlier settings are still being played." : "Play again to judge it.";
      this.#say("outdated", `The lab has changed. ${advice}`);
      this.#caveat.textContent = `Before the change: ${trial.text}`;
    } else {
      const [low, high] = trial.interval;
      this.#say(trial.verdict ?? "running", trial.text);
      this.#caveat.textContent = trial.caveat;
      this.#use.hidden = !Object.keys(trial.best ?? {}).length;
      Object.assign(this.#band.style, { left: `${100 * low}%`, width: `${100 * (high - low)}%` });
      this.#dot.style.left = `${100 * trial.score}%`;
    }
  }

  /** @param {string} verdict @param {string} text */
  #say(verdict, text) {
    this.root.dataset.verdict = verdict;
    this.#text.textContent = text;
  }

  /** @param {"compare" | "tune"} action */
  async #start(action) {
    if (this.#starting) return;
    this.#starting = true;
    const failed = await this.#lua.applyAll();
    this.#refusal = failed && `Not played: the ${failed.toLowerCase()} above failed. Mend it, or use the default.`;
    if (!failed) await this.#ask(action);
    this.#starting = false;
    this.refresh();
  }
}
