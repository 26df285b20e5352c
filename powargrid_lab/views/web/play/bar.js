// The player's buttons and keys.

import ART from "../common/art.json" with { type: "json" };
import { make, seatBadge } from "../common/dom.js";
import { takeKeys } from "../common/keys.js";

/**
 * @typedef {object} HandCommands
 * @property {(tool: string) => void} choose
 * @property {() => void} rotate
 * @property {() => void} cancel
 * @property {() => void} undo
 * @property {(ai: string) => void} hint
 * @property {() => void} end
 * @property {() => void} skip goes to the latest moment
 * @property {() => void} playOn lets the AIs move, up to a human's turn
 */

/** @type {Record<string, {key: string, builds?: boolean, help: string}>} */
export const TOOLS = {
  line: { key: "1", builds: true, help: "Click a marked tile to extend your network." },
  plant: { key: "2", builds: true, help: "A plant earns power, from next turn on." },
  substation: { key: "3", builds: true, help: "A substation keeps unspent power for your next turn." },
  tower: { key: "4", builds: true, help: "A tower hits all enemies in range. Click it again to charge it." },
  cannon: { key: "5", builds: true, help: "Click a tile, then aim. A cannon hits the first enemy in line." },
  charge: { key: "C", help: "Click a weapon. One charge fires as you end, and a second after the enemy." },
  overcharge: { key: "O", help: "Click a plant. It gives more power, and is damaged every turn." },
};
const AIMING = "Point to aim, and click to build. R turns it, and Esc cancels.";

/** A shape of the board's, in the colours that play.css gives its parts. @param {string} name */
function shapeIcon(name) {
  const svgElement = (/** @type {string} */ tag, /** @type {object} */ attributes) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, value);
    return element;
  };
  const half = { charge: 19, line: 30, overcharge: 60 }[name] ?? 50;
  const svg = svgElement("svg", { viewBox: `${-half} ${-half} ${2 * half} ${2 * half}`, "stroke-width": half / 14 });
  for (const { fill, edge, circle, points } of /** @type {Record<string, any[]>} */ (ART.shapes)[name]) {
    const look = { class: `pg-fill-${fill} ${edge ? "pg-edged" : ""}` };
    const [cx, cy, r] = circle ?? [];
    svg.append(circle ? svgElement("circle", { ...look, cx, cy, r }) : svgElement("polygon", { ...look, points }));
  }
  return svg;
}

/** Each button and key has one meaning and one place, so that a late click cannot do something else. */
export class HandBar {
  goal = make("div", "goal");
  #who = make("div", "who");
  #help = make("div", "muted help");
  #note = Object.assign(make("div", "note error"), { role: "status" });
  #forecast = make("div", "forecast");
  #advice = Object.assign(make("div", "advice"), { role: "status" });
  #result = Object.assign(make("div", "result"), { role: "status" });
  #adviser = Object.assign(make("select", "speed"), { ariaLabel: "Hint from", title: "The AI that gives hints" });
  #tools;
  #hint;
  #undo;
  #skip;
  #playOn;
  #end;

  /** Keys work while the focus is anywhere in `root`.
   * @param {HTMLElement} root @param {string[]} advisers @param {HandCommands} commands */
  constructor(root, advisers, commands) {
    /** @param {string} label @param {string} key @param {() => void} command @param {...(Node | string)} content */
    const button = (label, key, command, ...content) =>
      Object.assign(make("button", "word-button", ...content), {
        type: "button",
        ariaLabel: label,
        title: `${label} (${key})`,
        onclick(/** @type {MouseEvent} */ event) {
          root.focus({ preventScroll: true });
          // The second half of a double click would end a turn that the player has hardly seen.
          if (event.detail < 2 || key !== "Enter") command();
        },
      });
    const hint = () => commands.hint(this.#adviser.value);

    this.#tools = Object.entries(TOOLS).map(([tool, { key }]) => {
      const [label, price] = [tool[0].toUpperCase() + tool.slice(1), make("span", "muted")];
      const words = make("span", "tool-words", label, make("span", "tool-price", price, make("kbd", "", key)));
      const element = button(label, key, () => commands.choose(tool), shapeIcon(tool), words);
      element.classList.add("pg-tool");
      return { tool, element, price };
    });
    for (const name of advisers) this.#adviser.add(new Option(name, name, false, name === "skirmish"));
    this.#adviser.onchange = () => root.focus({ preventScroll: true });
    this.#hint = button("Hint", "H", hint, "Hint");
    this.#undo = button("Undo", "Z", commands.undo, "Undo");
    this.#skip = button("Skip to now", "End", commands.skip, "Skip to now");
    this.#playOn = button("Play on", "P", commands.playOn, "Play on");
    this.#end = button("End turn", "Enter", commands.end, "End turn");
    this.#end.classList.add("pg-end-turn");

    const toolbox = make("div", "tools", ...this.#tools.map(({ element }) => element));
    const actions = make("div", "hand-actions", this.#adviser, this.#hint, this.#undo, this.#skip, this.#end);
    const row = make("div", "hand-row", this.#who, this.#playOn, actions);
    const words = make("div", "guidance", this.#note, this.#help, this.#forecast, this.#advice);
    this.element = make("div", "hand", make("div", "hand-controls", toolbox, row, words), this.#result);
    listenForMoves(root, commands, hint);
  }

  /** @param {import("./hand.js").Options} options @param {boolean} latest whether their position is on show
   * @param {string} chosen the tool @param {boolean} aiming */
  update(options, latest, chosen, aiming) {
    const { stage, player, power, bases, offers } = options;
    const live = latest && stage === "move";
    Object.assign(this.element.dataset, { stage: latest ? stage : "past", version: options.version });
    if (stage === "move") this.element.style.setProperty("--pg-hand", `var(--pg-side-${player})`);
    for (const { tool, element, price } of this.#tools) {
      Object.assign(element, { ariaPressed: String(live && tool === chosen), ariaDisabled: String(!live) });
      element.classList.toggle("pg-idle", live && !offers.some((offer) => offer[0] === tool && offer[4]));
      if (bases) price.textContent = bases[tool] < 0 ? `+${-bases[tool]}` : String(bases[tool]);
    }
    this.#hint.ariaDisabled = String(!live);
    this.#undo.ariaDisabled = String(!(live && options.undoable));

    this.#skip.ariaDisabled = String(latest);
    this.#end.ariaDisabled = String(!live);
    this.#playOn.hidden = stage !== "paused";

    this.goal.replaceChildren(...(options.goal ? [make("b", "", "Goal: "), options.goal] : []));
    this.#who.replaceChildren(...(live ? [seatBadge(player), `${power} power`] : []));
    const over = latest && stage === "over";
    this.#result.replaceChildren(...(over ? [make("b", "", options.verdict), make("div", "", options.text)] : []));
    const idle = latest ? "It is not your move yet." : "This is an earlier moment of the match. End skips to now.";
    this.#help.textContent = live ? (aiming ? AIMING : TOOLS[chosen].help) : idle;
    this.#showForecast(live ? options.forecast : { effects: "", fate: null, verdict: "" });
  }

  /** A refusal takes the place of the tool's help; "" takes it away. @param {string} text */
  refuse(text) {
    this.#note.textContent = text.charAt(0).toUpperCase() + text.slice(1);
  }

  /** @param {import("./advice.js").Advice | null} advice */
  advise(advice) {
    if (!advice) return this.#advice.replaceChildren();
    const { ai, moves, outdated } = advice;
    const steps = moves.map(({ words, done }, index) =>
      make(done ? "s" : "span", "advised", make("b", "", `${index + 1} `), words),
    );
    const lead = outdated ? `Before your other moves, ${ai} would` : `${ai} would`;
    this.#advice.replaceChildren(lead, ...(steps.length ? steps.flatMap((step) => [" ", step]) : [" end the turn."]));
  }

  /** @param {import("./hand.js").Options["forecast"]} forecast */
  #showForecast({ effects, fate, verdict }) {
    this.element.dataset.fate = fate ?? "";
    this.#forecast.textContent = verdict || (effects && `If you end now: ${effects}.`);
  }
}

/** @param {HTMLElement} root @param {HandCommands} commands @param {() => void} hint */
function listenForMoves(root, { choose, rotate, cancel, undo, end, playOn }, hint) {
  /** @type {Record<string, () => void>} */
  const keys = { r: rotate, z: undo, h: hint, p: playOn, "Ctrl+z": undo, Escape: cancel, Enter: end };
  for (const [tool, { key }] of Object.entries(TOOLS)) keys[key.toLowerCase()] = () => choose(tool);
  takeKeys(root, (chord, { target, repeat }) => {
    const command = keys[chord];
    if (!command || (chord === "Enter" && target !== root)) return undefined; // a button keeps its Enter
    return repeat && command !== undo ? () => {} : command;
  });
}
