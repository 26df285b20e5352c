// What the board shows of a decision, and the menu that narrows it to one option.

import { heatOfValues } from "../board/scale.js";
import { tileKey } from "../board/scene.js";
import { make } from "../common/dom.js";
import { countNames, firstWord, isOfOption, leadersOf } from "./options.js";
import { scoreOf } from "./weighting.js";

/** @import { Candidate, Decision, Scores, Tile } from "../board/scene.js" */

/** Each tile shows its best candidate of the option, or of all. A grid shows its values.
 * @param {Decision} decision @param {string | null} option @returns {Scores} */
export function scoresOf(decision, option) {
  const placed = decision.candidates.flatMap((candidate) =>
    candidate[0] && isOfOption(candidate, option) ? [{ tile: candidate[0], candidate }] : [],
  );
  /** @type {Map<number, {tile: Tile, candidate: Candidate}>} */
  const byTile = new Map();
  for (const each of placed) if (!byTile.has(tileKey(...each.tile))) byTile.set(tileKey(...each.tile), each);
  const best = [...byTile.values()];
  return {
    ...decision,
    option,
    heat: heatOfValues(
      decision.values ?? best.map(({ tile, candidate }) => [...tile, scoreOf(candidate)]),
      null,
      !decision.values,
    ),
    chosen: placed.filter(({ candidate }) => candidate[4]).map(({ tile }) => tile),
    leaders: leadersOf(
      best.map(({ tile, candidate }) => [tile, candidate[1]]),
      placed.map(({ candidate }) => candidate[1]),
    ),
  };
}

export class OptionMenu {
  element = make("label", "menus");
  #menu = Object.assign(make("select", "menu"), { ariaLabel: "Option" });
  /** Kept from one decision to the next, for those that have it. */
  #wanted = "";

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.element.append(make("span", "muted", "Option"), this.#menu);
    this.#menu.onchange = () => {
      this.#wanted = this.#menu.value;
      onChange();
    };
  }

  /** The option to narrow to, if any. */
  get value() {
    return this.#menu.value || null;
  }

  /** Lists each option with its number of candidates, under the first word that several share.
   * @param {Decision | null} decision */
  show(decision) {
    const candidates = decision?.candidates ?? [];
    const counts = countNames(candidates.flatMap(([, label]) => label || []));
    const entries = [new Option(`all (${candidates.length})`, "")];
    const labels = [...counts.keys()].sort();
    for (const word of new Set(labels.map(firstWord))) {
      const family = labels.filter((label) => firstWord(label) === word);
      const total = family.reduce((sum, label) => sum + (counts.get(label) ?? 0), 0);
      if (family.length === 1) {
        entries.push(new Option(`${family[0]} (${total})`, family[0]));
        continue;
      }
      entries.push(new Option(`${word} (${total})`, word));
      for (const label of family.filter((label) => label !== word))
        entries.push(new Option(`\u2003${label} (${counts.get(label)})`, label));
    }
    this.element.hidden = new Set(candidates.map(([, label]) => label)).size < 2;
    this.#menu.replaceChildren(...entries);
    const offered = !this.element.hidden && entries.some(({ value }) => value === this.#wanted);
    this.#menu.value = offered ? this.#wanted : "";
  }
}
