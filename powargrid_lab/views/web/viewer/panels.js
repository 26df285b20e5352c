// The parts of the viewer that only show data: players, decisions, the legend and the console.

import ART from "../common/art.json" with { type: "json" };
import { make, seatBadge } from "../common/dom.js";
import { formatScore } from "../common/numbers.js";
import { candidateName } from "./inspector.js";
import { isOfOption } from "./options.js";
import { scoreOf } from "./weighting.js";

/** @import { Candidate, Caption, Decision, Legend, Message, Path, Position, Scores, Setting } from "../board/scene.js" */

/** @param {Setting} setting @param {Position} position
 * @param {Map<number, string>} states by seat; an empty one keeps its room, so that the panels below stay still */
export function playersTable({ labels, teams }, { mover, power, income, alive }, states = new Map()) {
  const allied = new Set(teams).size < teams.length;
  const rows = labels.flatMap((label, seat) => {
    const team = allied && make("span", "muted", `team ${teams[seat]} `);
    const name = Object.assign(make("td", "name", seatBadge(seat), team, label), { title: label });
    const row = make(
      "tr",
      `player ${seat === mover ? "mover" : ""} ${alive[seat] ? "" : "out"}`,
      name,
      make("td", "power", alive[seat] ? String(power[seat]) : "out"),
      make("td", "income", alive[seat] ? `+${income[seat]}` : ""),
    );
    const state = states.get(seat);
    if (state === undefined) return [row];
    return [row, make("tr", "", Object.assign(make("td", "state", state), { colSpan: 3, title: state }))];
  });
  const head = make("tr", "", ...["Player", "Power", "Income"].map((text) => make("th", "", text)));
  return make("table", "", head, ...rows);
}

/** What a decision chose, as a name and a detail, such as "plant" and "3,4". The name leaves out a kind that the
 * decision before has too. @param {Decision} decision @param {Decision | undefined} before */
function choiceInBrief({ kind, candidates, values }, before) {
  const [first, ...others] = candidates.filter(([, , , , chosen]) => chosen);
  if (!first) return [kind, values ? String(values.length) : "none"];
  const [tile, option] = first;
  const name = !option ? kind : before?.kind === kind || option.includes(kind) ? option : `${kind}: ${option}`;
  return [name, [tile?.join(","), others.length && `+${others.length}`].filter(Boolean).join(" ")];
}

/** A button for each decision or grid. Those made after `done` steps are paler.
 * @param {Decision[]} decisions @param {number} done @param {Decision | null} picked
 * @param {(decision: Decision | null) => void} onPick */
export function decisionChips(decisions, done, picked, onPick) {
  return decisions.map((decision, index) => {
    const { number, kind, candidates, step, values } = decision;
    const taken = candidates.find(([, , , , chosen]) => chosen);
    const classes = `chip ${step >= done ? "later" : ""} ${taken ? "acted" : ""} ${values ? "grid-chip" : ""}`;
    const count = (values ?? candidates).length;
    const [name, detail] = choiceInBrief(decision, decisions[index - 1]);
    const chip = make("button", classes, make("span", "kind", name), detail && make("span", "count", detail));
    const outcome = `chose ${taken ? candidateName(taken) : "none"} of ${count}`;
    Object.assign(chip.dataset, values ? { grid: kind } : { decision: number });
    return Object.assign(chip, {
      type: "button",
      title: values ? `Grid ${kind}: ${count} tiles (↑ ↓)` : `Decision ${number}, ${kind}: ${outcome} (↑ ↓)`,
      ariaPressed: String(decision === picked),
      onclick: () => onPick(decision === picked ? null : decision),
    });
  });
}

/** @param {number} seat @param {Caption} caption */
export function captionLine(seat, { text, ok, source }) {
  const words = Object.assign(make("span", `said ${ok ? "" : "error"}`, text), { title: text });
  return make("div", "line", seatBadge(seat), words, source && make("span", "source", source));
}

/** @param {Legend} legend */
export function colourBar({ colours, ticks, log }, label = "score") {
  const ramp = make("div", "ramp");
  ramp.style.background = `linear-gradient(to right, ${colours.join(",")})`;
  for (const [place, text] of ticks) {
    const tick = make("span", "tick", text);
    tick.style.left = `${place * 100}%`;
    ramp.append(tick);
  }
  return make("div", "legend", make("span", "", log ? `${label} (log)` : label), ramp);
}

/** What the marks on the board mean. @param {boolean} chosen @param {Path[]} paths */
export function marksKey(chosen, paths) {
  const entries = paths.map(({ purpose }, style) => {
    const [dash, gap] = ART.dashes[style].map((length) => length * 26);
    const sample = make("span", "dashes");
    const stripes = `currentColor 0 ${dash + 2}px, transparent 0 ${dash + gap}px`;
    sample.style.background = `repeating-linear-gradient(to right, ${stripes})`;
    return make("span", "route", sample, purpose);
  });
  return make("div", "key", chosen && make("span", "", make("span", "frame"), "chosen"), ...entries);
}

/** The key to a heatmap's marks. A choice that is not framed is named. @param {Scores} scores */
export function decisionKey({ candidates, option, chosen, paths, leaderWas, leaders }) {
  const key = marksKey(chosen.length > 0, paths);
  if (leaders.key.length) key.append(make("span", "muted", "best here:"));
  for (const [name, colour] of leaders.key) {
    const corner = make("span", "corner");
    corner.style.background = `linear-gradient(135deg, ${colour} 50%, ${ART.heat.positive[1]} 50%)`;
    key.append(make("span", "leading", corner, name));
  }
  const unplaced = candidates.filter((candidate) => candidate[4] && !(candidate[0] && isOfOption(candidate, option)));
  if (leaderWas && candidates[0][0]) key.prepend(make("span", "", make("span", "frame leader"), "would lead"));
  else if (leaderWas) key.prepend(offBoard("would lead", [candidates[0]]));
  if (unplaced.length) key.prepend(offBoard("chosen", unplaced));
  return key;
}

/** Such as "chosen: wait (no tile), score 5". @param {string} role @param {Candidate[]} candidates */
function offBoard(role, [best, ...others]) {
  const name = candidateName(best) + (best[1] && !best[0] ? " (no tile)" : "");
  const text = `${role}: ${name}, score ${formatScore(scoreOf(best))}${others.length ? `, and ${others.length} more` : ""}`;
  return Object.assign(make("b", "off-board", text), { title: text });
}

/** @param {Message} message */
export function consoleLine({ round, player, level, text, source }) {
  const when = make("span", "muted", `round ${round}`);
  const where = source && make("span", "source", source);
  return make("div", `message ${level}`, when, seatBadge(player), make("span", "text", text), where);
}
