// The boxes in which to write the cost function and the heuristic in Lua, and what those functions print.

import { make } from "../common/dom.js";
import { textButton } from "./controls.js";

/**
 * @import { Ask, LabScene, UserFunction } from "./scene.js"
 * @typedef {{job: string, setting: string, title: string}} Purpose
 */

/** @type {Purpose[]} */
const LUA_PURPOSES = [
  { job: "cost", setting: "cost_function", title: "Cost function" },
  { job: "heuristic", setting: "heuristic", title: "Heuristic" },
];

export class LuaPanel {
  #warning = Object.assign(make("pre", "lab-problem lab-caution"), { role: "status" });
  #printed = Object.assign(make("pre", "lab-printed"), { role: "log", ariaLabel: "Printed" });
  #editors;
  #details;

  /** @param {LabScene} scene @param {Ask} ask @param {() => void} edited called when `unapplied` may have changed */
  constructor({ controls }, ask, edited) {
    this.#editors = LUA_PURPOSES.map((purpose) => new LuaEditor(purpose, controls.functions[purpose.job], ask, edited));
    const invitation = make("summary", "", "Write the cost function or the heuristic in Lua");
    const editors = make("div", "lab-editors", ...this.#editors.map((editor) => editor.root));
    this.#details = make("details", "lab-lua", invitation, editors);
    this.#details.open = Object.values(controls.functions).some(({ language }) => language === "lua");
    this.root = make("div", "", this.#details, this.#warning, this.#printed);
  }

  /** Whether a box has text that the search on show does not use, and has not been told to leave. */
  get unapplied() {
    return this.#editors.some((editor) => editor.unapplied);
  }

  /** @param {LabScene} scene */
  show({ controls, panes: [{ warning, printed }], variable }) {
    for (const editor of this.#editors) editor.show(controls.functions[editor.purpose.job], variable);
    const text = printed.join("\n");
    if (this.#printed.textContent !== text) this.#printed.textContent = text;
    this.#warning.textContent = warning;
  }

  /** Applies what has been typed. Settles with the title of a box whose text failed, if one did. */
  async applyAll() {
    for (const editor of this.#editors) {
      if (editor.unapplied && (await editor.apply())) {
        this.#details.open = true;
        return editor.purpose.title;
      }
    }
    return null;
  }
}

class LuaEditor {
  #text = Object.assign(make("textarea", "lab-code"), { spellcheck: false, wrap: "off", autocapitalize: "off" });
  #gutter = make("div", "lab-gutter");
  #status = make("span", "lab-status");
  #problem = Object.assign(make("pre", "lab-problem"), { role: "alert" });
  #cell = Object.assign(make("textarea", "lab-cell"), { readOnly: true, wrap: "off", ariaLabel: "Code for a cell" });
  #copied = make("span", "");
  #offer = Object.assign(make("div", "lab-offer", this.#copied, this.#cell), { hidden: true });
  #restore = textButton("Bring back my text", "A cell replaced text that you had not applied", () => this.#undo());
  #variable = "lab";
  #badLine = 0;
  /** The text as it was when it was last applied, or set aside for another function. */
  #settled = "";
  /** @type {string | null} the Lua that is on its way to the kernel */
  #sending = null;
  #replaced = "";
  #known;
  #ask;
  #edited;

  /** @param {Purpose} purpose @param {UserFunction} now @param {Ask} ask @param {() => void} edited */
  constructor(purpose, now, ask, edited) {
    this.purpose = purpose;
    this.#known = now;
    this.#ask = ask;
    this.#edited = edited;
    this.#load(now.source ?? now.starter);
    this.#text.ariaLabel = purpose.title;
    this.#text.oninput = () => {
      this.#offer.hidden = true;
      this.#refresh();
    };
    this.#text.onscroll = () => (this.#gutter.scrollTop = this.#text.scrollTop);
    this.#text.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      if (event.ctrlKey || event.metaKey || event.shiftKey) this.apply();
      else this.#newLine();
    };
    const copy = textButton("Copy for a cell", "Only a cell keeps this Lua once the kernel stops", () => this.#copy());
    for (const button of [copy, this.#restore]) button.classList.add("pg-needs-no-kernel");
    const buttons = make(
      "div",
      "lab-actions",
      textButton("Apply", "Search with this Lua (Ctrl+Enter)", () => this.apply()),
      textButton("Use the default", "Stop using a function of your own", () => this.#send(null)),
      copy,
      this.#restore,
    );
    const bar = make("div", "lab-heading", make("b", "", purpose.title), this.#status);
    const sheet = make("div", "lab-sheet", this.#gutter, this.#text);
    this.root = make("div", `lab-editor lab-${purpose.job}`, bar, sheet, buttons, this.#problem, this.#offer);
  }

  get unapplied() {
    return this.#text.value !== this.#settled || this.#problem.textContent !== "";
  }

  /** Settles with the mistake, if there is one. */
  apply() {
    return this.#send(this.#text.value);
  }

  /** What is being typed stays, unless a cell has set other Lua. @param {UserFunction} now @param {string} variable */
  show(now, variable) {
    const isNew = now.source !== this.#known.source || now.origin !== this.#known.origin;
    const isOurs = now.source !== null && now.source === this.#sending;
    if (isNew && !isOurs) {
      if (now.source !== null && this.unapplied) this.#replaced = this.#text.value;
      this.#load(now.source ?? this.#text.value);
    }
    this.#known = now;
    this.#variable = variable;
    this.#refresh();
  }

  /** @param {string} source */
  #load(source) {
    if (source !== this.#text.value) {
      this.#text.value = source;
      this.#offer.hidden = true;
    }
    this.#settled = this.#text.value; // which has plain line ends, whatever the source had
    this.#showMistake(null);
  }

  /** @param {string | null} source */
  async #send(source) {
    const text = this.#text.value;
    this.#sending = source;
    const mistake = await this.#ask("set", { [this.purpose.setting]: source }, false);
    if (this.#sending === source) this.#sending = null;
    if (!mistake) this.#settled = text;
    this.#showMistake(mistake);
    this.#refresh();
    return mistake;
  }

  /** @param {string | null} mistake */
  #showMistake(mistake) {
    this.#problem.textContent = mistake;
    this.#badLine = Number(mistake?.match(new RegExp(`${this.purpose.job}\\.lua:(\\d+)`))?.[1] ?? 0);
  }

  #undo() {
    this.#text.value = this.#replaced;
    this.#replaced = "";
    this.#offer.hidden = true;
    this.#refresh();
  }

  /** This needs no kernel, so that Lua can still be saved after a restart. */
  #copy() {
    this.#cell.value = `${this.#variable}.${this.purpose.setting} = ${pythonString(this.#text.value)}`;
    this.#offer.hidden = false;
    this.#cell.focus();
    this.#cell.select();
    this.#cell.scrollTop = 0;
    const copied = document.execCommand("copy"); // navigator.clipboard is missing on plain http
    this.#copied.textContent = `${copied ? "Copied. Paste it" : "Copy this"} into a cell to keep it.`;
  }

  /** The next line starts as far in as this one. `execCommand` is the only way that keeps undo. */
  #newLine() {
    const line = this.#text.value.slice(0, this.#text.selectionStart).split("\n").at(-1) ?? "";
    document.execCommand("insertText", false, `\n${line.match(/^\s*/)?.[0]}`);
  }

  #describe() {
    const { language, origin } = this.#known;
    const used = { lua: "the earlier Lua", python: `the function ${origin}` }[language] ?? "the default";
    if (this.#problem.textContent) return `failed, so ${used} is used`;
    if (this.unapplied) return "changed, not applied";
    return { lua: "in use", python: `${origin} instead` }[language] ?? "not in use";
  }

  #refresh() {
    this.#status.textContent = this.#describe();
    this.#status.classList.toggle("pg-lab-in-use", this.#known.language === "lua" && !this.unapplied);
    this.#status.classList.toggle("pg-lab-failed", this.#problem.textContent !== "");
    this.#restore.hidden = !this.#replaced || this.#replaced === this.#text.value;
    const lines = this.#text.value.split("\n");
    this.#text.rows = Math.min(Math.max(lines.length, 10), 24);
    const number = (/** @type {number} */ line) => make("div", line === this.#badLine ? "lab-bad" : "", String(line));
    this.#gutter.replaceChildren(...lines.map((_, i) => number(i + 1)));
    this.#edited();
  }
}

/** A Python literal whose value is exactly `text`, line for line. @param {string} text */
function pythonString(text) {
  const coded = (/** @type {string} */ sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const escaped = text
    .replaceAll("\\", "\\\\")
    .replace(/"(?="|$)/g, '\\"')
    .replace(/(?![\n\t])[\p{Cc}\p{Zl}\p{Zp}]/gu, coded) // IPython takes some of these for the end of a line
    .replace(/(?<=^[ \t]*)(>(?=>>)|\.(?=\.\.)|I(?=n \[))/gm, coded); // and strips what looks like a prompt
  return `"""\\\n${escaped}"""`;
}
