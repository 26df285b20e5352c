// A box in which to write the cost function or the heuristic in Lua.

import { make } from "./dom.js";
import { textButton } from "./lab_controls.js";

/** @import { Ask, UserFunction } from "./lab_scene.js" */

export class LuaEditor {
  #text = Object.assign(make("textarea", "lab-code"), { spellcheck: false, wrap: "off", autocapitalize: "off" });
  #gutter = make("div", "lab-gutter");
  #status = make("span", "lab-status");
  #problem = Object.assign(make("pre", "lab-problem"), { role: "alert" });
  /** @type {UserFunction | null} */
  #known = null;
  #badLine = 0;

  /** @param {string} job @param {string} setting @param {string} title @param {Ask} ask */
  constructor(job, setting, title, ask) {
    const send = async (/** @type {string | null} */ source) => {
      const mistake = await ask("set", { [setting]: source }, false);
      this.#problem.textContent = mistake;
      this.#badLine = Number(mistake?.match(new RegExp(`${job}\\.lua:(\\d+)`))?.[1] ?? 0);
      this.#refresh();
    };
    const apply = textButton("Apply", "Search with this Lua (Ctrl+Enter)", () => send(this.#text.value));
    const drop = textButton("Use the default", "Stop using a function of your own", () => send(null));
    this.#text.ariaLabel = title;
    this.#text.oninput = () => this.#refresh();
    this.#text.onscroll = () => (this.#gutter.scrollTop = this.#text.scrollTop);
    this.#text.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      if (event.ctrlKey || event.metaKey || event.shiftKey) apply.click();
      else this.#newLine();
    };
    const bar = make("div", "lab-heading", make("b", "", title), this.#status, apply, drop);
    const sheet = make("div", "lab-sheet", this.#gutter, this.#text);
    this.root = make("div", `lab-editor lab-${job}`, bar, sheet, this.#problem);
  }

  /** What is being typed stays, unless the kernel has other Lua now. @param {UserFunction} now */
  show(now) {
    if (!this.#known || (now.source !== null && now.source !== this.#known.source)) {
      const source = now.source ?? now.starter;
      if (source !== this.#text.value) this.#text.value = source;
      this.#problem.textContent = "";
      this.#badLine = 0;
    }
    this.#known = now;
    this.#refresh();
  }

  /** The next line starts as far in as this one. `execCommand` is the only way that keeps undo. */
  #newLine() {
    const line = this.#text.value.slice(0, this.#text.selectionStart).split("\n").at(-1) ?? "";
    document.execCommand("insertText", false, `\n${line.match(/^\s*/)?.[0]}`);
  }

  #refresh() {
    const { language, origin, source } = this.#known;
    const inUse = language === "lua" && source === this.#text.value;
    const others = { default: "not in use", lua: "changed, not applied", python: `${origin} instead` };
    this.#status.textContent = inUse ? "in use" : others[language];
    this.#status.classList.toggle("pg-lab-in-use", inUse);
    const lines = this.#text.value.split("\n");
    this.#text.rows = Math.min(Math.max(lines.length, 10), 24);
    const number = (/** @type {number} */ line) => make("div", line === this.#badLine ? "lab-bad" : "", String(line));
    this.#gutter.replaceChildren(...lines.map((_, i) => number(i + 1)));
  }
}
