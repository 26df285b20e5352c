// The debugger's lower panes: the stack, the variables, the watches and the console.

import { make } from "../common/dom.js";
import { consoleLine } from "../viewer/panels.js";

/** @typedef {(name: string, ...details: unknown[]) => Promise<any>} Command */

/** @param {string} label @param {string} placeholder @param {(text: string) => void} onEnter */
function expressionBox(label, placeholder, onEnter) {
  const input = Object.assign(make("input", "expression"), { ariaLabel: label, placeholder, spellcheck: false });
  input.onkeydown = ({ key }) => {
    if (key !== "Enter" || !input.value.trim()) return;
    onEnter(input.value.trim());
    input.value = "";
  };
  return input;
}

/** @param {string} title @param {...Node} contents */
function titledPane(title, ...contents) {
  return make("div", "pane", make("div", "pane-title", title), ...contents);
}

export class VariablePanes {
  #stack = make("div", "calls");
  #locals = make("div", "locals");
  #upvalues = make("div", "upvalues");
  #watches = make("div", "watches");
  #printed = make("div", "printed");
  #answers = make("div", "answers");
  #log = Object.assign(make("div", "dialogue", this.#printed, this.#answers), { role: "log" });
  /** What was on show before the last step, to mark what it changed. @type {Map<string, string>} */
  #before = new Map();
  #command;

  /** @param {Command} command */
  constructor(command) {
    this.#command = command;
    const watch = expressionBox("Watch", "Watch an expression", (text) => command("watch", text));
    const ask = expressionBox("Evaluate", "Type a Lua expression, and press Enter", (text) => this.#evaluate(text));
    const upvalues = make("div", "pane-title", "Upvalues");
    this.element = make(
      "div",
      "debug-panes",
      titledPane("Stack", this.#stack),
      titledPane("Locals", make("div", "scrolling", this.#locals, upvalues, this.#upvalues)),
      titledPane("Watches", this.#watches, watch),
      titledPane("Console", this.#log, ask),
    );
  }

  /** @param {import("./debugger.js").Pause} pause */
  show({ stack, level, locals, upvalues, watches, console }) {
    const calls = stack.map(([file, line, name], index) => {
      const call = make("button", "call", make("b", "", name), make("span", "source", `${file}:${line}`));
      const onclick = () => this.#command("select", index);
      return Object.assign(call, { type: "button", ariaPressed: String(index === level), onclick });
    });
    this.#stack.replaceChildren(...calls);

    const before = this.#before;
    /** @type {Map<string, string>} */
    const now = new Map();
    this.#before = now;
    const rows = (/** @type {string} */ scope, /** @type {[string, string][]} */ pairs) =>
      pairs.map(([name, value]) => {
        const key = `${scope} ${name}`;
        now.set(key, value);
        const classes = `variable ${before.has(key) && before.get(key) !== value ? "changed" : ""}`;
        const row = make("div", classes, make("b", "", name), make("span", "lua-value", value));
        row.dataset.name = name;
        return row;
      });
    const scope = `${stack.length - level} ${stack[level]?.[2]}`;
    this.#locals.replaceChildren(...rows(`local ${scope}`, locals));
    this.#upvalues.replaceChildren(...rows(`upvalue ${scope}`, upvalues));
    this.#watches.replaceChildren(...rows("watch", watches).map((row) => this.#removable(row)));
    this.#printed.replaceChildren(...console.map(consoleLine));
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  /** @param {HTMLElement} row */
  #removable(row) {
    const { name } = row.dataset;
    const button = Object.assign(make("button", "unwatch", "×"), { type: "button" });
    button.ariaLabel = `Stop watching ${name}`;
    button.onclick = () => this.#command("unwatch", name);
    row.append(button);
    return row;
  }

  /** @param {string} text */
  async #evaluate(text) {
    const value = await this.#command("evaluate", text);
    if (typeof value !== "string") return;
    this.#answers.append(make("div", "muted", `› ${text}`), make("div", "answer", value));
    this.#log.scrollTop = this.#log.scrollHeight;
  }
}
