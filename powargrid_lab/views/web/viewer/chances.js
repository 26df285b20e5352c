// The graph of win chances along the scrubber: a band for each team, as tall as its chance.

import { make } from "../common/dom.js";

/**
 * @import { Playhead } from "./playhead.js"
 *
 * @typedef {{seats: number[], thousandths: number[][], note: string | null}} Chances See scenes/chance_scene.py.
 */

/** @param {string} tag @param {Record<string, string | number>} attributes */
function graphShape(tag, attributes) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  return shape;
}

/** Only a finished game is certain. @param {number} thousandths @param {boolean} final */
function chanceInWords(thousandths, final) {
  const percent = Math.round(thousandths / 10);
  if (final || (percent > 0 && percent < 100)) return `${percent}%`;
  return percent ? ">99%" : "<1%";
}

export class ChanceGraph {
  #picture = graphShape("svg", { viewBox: "0 0 1 1000", preserveAspectRatio: "none", "aria-hidden": "true" });
  #marker = make("div", "chance-marker");
  #pointer = make("div", "chance-marker chance-pointer");
  #words = make("div", "chance-words");
  #plot = make("div", "chance-plot", this.#picture, this.#pointer, this.#marker);
  element = make("div", "chances", this.#words, this.#plot);
  /** @type {Chances | null} */
  #chances = null;
  /** Where along the scrubber each turn begins, from 0 to 1. @type {number[]} */
  #places = [];
  #steps = 0;
  #shownTurn = 0;
  #ended = false;

  /** @param {(turn: number) => void} goTo is given the turn whose start was clicked */
  constructor(goTo) {
    this.#pointer.hidden = true;
    this.#plot.title = "Win chances between equal players. Click to go to a turn.";
    this.#plot.onclick = (event) => goTo(this.#turnAt(event));
    this.#plot.onpointermove = (event) => {
      const turn = this.#turnAt(event);
      this.#pointer.hidden = false;
      this.#pointer.style.left = `${100 * this.#places[turn]}%`;
      this.#describe(turn);
    };
    this.#plot.onpointerleave = () => {
      this.#pointer.hidden = true;
      this.#describe(this.#shownTurn);
    };
  }

  /** @param {Playhead} playhead @param {Chances | null} chances @param {boolean} ended */
  update(playhead, chances, ended) {
    this.element.hidden = !chances;
    if (!chances) return;
    const { thousandths, note } = chances;
    this.#plot.hidden = Boolean(note);
    this.#words.title = note ?? "";
    if (note) {
      this.#words.textContent = "Win chances do not apply to this game.";
      return;
    }
    const steps = Math.max(playhead.last, 1);
    if (chances !== this.#chances || steps !== this.#steps) {
      [this.#chances, this.#steps, this.#ended] = [chances, steps, ended];
      this.#places = thousandths.map((_, turn) => playhead.indexOf([turn, 0]) / steps);
      this.#draw(chances);
    }
    this.#marker.style.left = `${(100 * playhead.at) / steps}%`;
    this.#shownTurn = Math.min(playhead.moment[0], thousandths.length - 1);
    this.#describe(this.#shownTurn);
  }

  /** The first team's band is at the bottom. @param {Chances} chances */
  #draw({ seats, thousandths }) {
    /** The line on top of so many teams' bands. A turn that is under way keeps the chances with which it began.
     * @param {number} teams */
    const edge = (teams) => {
      const heights = thousandths.map((row) => 1000 - row.slice(0, teams).reduce((sum, part) => sum + part, 0));
      return [...heights.map((height, turn) => `${this.#places[turn]},${height}`), `1,${heights.at(-1)}`];
    };
    const bands = seats.map((seat, team) => {
      const points = [...edge(team), ...edge(team + 1).reverse()].join(" ");
      return graphShape("polygon", { points, style: `fill: var(--pg-side-${seat})` });
    });
    const borders = seats.slice(1).map((_, team) => graphShape("polyline", { points: edge(team + 1).join(" ") }));
    const even = seats.length === 2 ? [graphShape("line", { x1: 0, x2: 1, y1: 500, y2: 500 })] : [];
    this.#picture.replaceChildren(...bands, ...even, ...borders);
  }

  /** @param {number} turn */
  #describe(turn) {
    if (!this.#chances) return;
    const { seats, thousandths } = this.#chances;
    const final = this.#ended && turn === thousandths.length - 1;
    const parts = seats.map((seat, team) => {
      const swatch = make("span", "chance-swatch");
      swatch.style.background = `var(--pg-side-${seat})`;
      const part = make("span", "chance", swatch, chanceInWords(thousandths[turn][team], final));
      return Object.assign(part, { title: `The side of player ${seat}` });
    });
    this.#words.replaceChildren(final ? "Result" : `Win chances before turn ${turn}`, ...parts);
  }

  /** The turn whose start is nearest to the pointer. @param {MouseEvent} event */
  #turnAt({ clientX }) {
    const { left, width } = this.#plot.getBoundingClientRect();
    const gaps = this.#places.map((place) => Math.abs(place - (clientX - left) / width));
    return gaps.indexOf(Math.min(...gaps));
  }
}
