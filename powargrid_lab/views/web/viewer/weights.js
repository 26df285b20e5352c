// Sliders that make a decision's terms count for more or less. weighting.js does the sums.

import { make } from "../common/dom.js";
import { formatScore } from "../common/numbers.js";
import { candidateName } from "./inspector.js";
import { OUTSCORED, reweighted, scoreOf } from "./weighting.js";

/** @import { Decision } from "../board/scene.js" */

export class WeightsPanel {
  element = make("div", "weights");
  #outcome = Object.assign(make("span", "outcome"), { role: "status" });
  #reset = Object.assign(make("button", "word-button", "Reset"), { type: "button" });
  /** Kept by kind of decision, so that one set of weights can be tried on many.
   * @type {Map<string, Map<string, number>>} */
  #kept = new Map();
  /** @type {Decision | null} */
  #decision = null;
  /** @type {string[]} */
  #terms = [];
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#reset.onclick = () => {
      this.#weights.clear();
      this.show(this.#decision);
      this.#reset.focus({ preventScroll: true });
      onChange();
    };
  }

  /** @param {Decision | null} decision */
  show(decision) {
    this.#decision = decision;
    this.#terms = [...new Set(decision?.candidates.flatMap(([, , , terms]) => Object.keys(terms)))].sort();
    const head = make("div", "weights-head", make("b", "", "Weights"), this.#outcome, this.#reset);
    const sliders = make("div", "weights-grid", ...this.#terms.map((term) => this.#slider(term)));
    this.element.replaceChildren(...(this.#terms.length ? [head, sliders] : []));
  }

  /** The decision on show, as the sliders score it. */
  weigh() {
    const decision = this.#decision;
    const changed = decision && this.#terms.some((term) => (this.#weights.get(term) ?? 1) !== 1);
    this.#reset.ariaDisabled = String(!changed);
    this.#outcome.classList.toggle("pg-changed", Boolean(changed));
    if (!changed) {
      this.#outcome.textContent = "Make a term count for more or less, and see what would lead.";
      return decision;
    }
    const weighed = reweighted(decision, this.#weights);
    const [leader] = weighed.candidates;
    const [, , , , chosen, reason] = leader;
    const [name, total] = [candidateName(leader), formatScore(scoreOf(leader))];
    const lead =
      weighed.leaderWas === 1
        ? `${name} would still lead, with ${total}.`
        : `${name} would lead, with ${total}. It was ranked ${weighed.leaderWas}.`;
    this.#outcome.textContent = chosen || reason === OUTSCORED ? lead : `${lead} The AI passed it over: ${reason}.`;
    return weighed;
  }

  get #weights() {
    const kind = this.#decision?.kind ?? "";
    if (!this.#kept.has(kind)) this.#kept.set(kind, new Map());
    return /** @type {Map<string, number>} */ (this.#kept.get(kind));
  }

  /** @param {string} term */
  #slider(term) {
    const input = Object.assign(make("input", ""), { type: "range", min: "-1", max: "5", step: "0.1" });
    Object.assign(input, { value: String(this.#weights.get(term) ?? 1), ariaLabel: `Weight of ${term}` });
    const factor = make("span", "factor");
    const row = make("label", "weight", Object.assign(make("span", "name", term), { title: term }), input, factor);
    const label = () => {
      factor.textContent = `×${formatScore(input.valueAsNumber)}`;
      row.classList.toggle("pg-changed", input.valueAsNumber !== 1);
    };
    input.oninput = () => {
      this.#weights.set(term, input.valueAsNumber);
      label();
      this.#onChange();
    };
    label();
    return row;
  }
}
