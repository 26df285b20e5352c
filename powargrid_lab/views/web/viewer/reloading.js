// The buttons that read a match's scripts again.

import { make } from "../common/dom.js";

export class ReloadButtons {
  #said = Object.assign(make("span", "muted reloaded"), { role: "status" });
  #reload;
  #retry;

  /** @param {(name: "reload" | "retry") => void} onClick */
  constructor(onClick) {
    this.#reload = Object.assign(make("button", "word-button", "Reload"), {
      type: "button",
      title: "Read the scripts again. Any that has changed plays from its next turn.",
      onclick: () => onClick("reload"),
    });
    this.#retry = Object.assign(make("button", "word-button retry", "Reload and retry"), {
      type: "button",
      title: "Read the scripts again, go back to the fault, and play that turn once more.",
      onclick: () => onClick("retry"),
    });
    this.element = make("div", "reloading", this.#said, this.#reload, this.#retry);
  }

  /** @param {import("../board/scene.js").Progress} progress */
  update({ result, faulted }) {
    this.#reload.hidden = Boolean(result);
    this.#retry.hidden = !faulted;
  }

  /**
   * Say what a click has done.
   * @param {"reload" | "retry"} name
   * @param {boolean} changed
   * @param {import("../board/scene.js").Progress} progress
   */
  report(name, changed, { unreadable }) {
    if (name === "retry") this.say("That turn was played again, with fresh globals.");
    else if (changed) this.say("Reloaded: it plays from its next turn, with fresh globals.");
    else if (unreadable.length) this.say(`Nothing was reloaded. No file or cell to read for ${unreadable.join(", ")}.`);
    else this.say("No script has changed.");
  }

  /** @param {string} text */
  say(text) {
    this.#said.textContent = text;
  }
}
