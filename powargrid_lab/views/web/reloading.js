// The buttons that read a match's scripts again.

import { make } from "./dom.js";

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
      title: "Read the script that faulted again, and play that turn once more.",
      onclick: () => onClick("retry"),
    });
    this.element = make("div", "reloading", this.#said, this.#reload, this.#retry);
  }

  /** @param {import("./scene.js").Progress} progress */
  update({ result, faulted }) {
    this.#reload.hidden = Boolean(result);
    this.#retry.hidden = !faulted;
  }

  /** @param {string} text */
  say(text) {
    this.#said.textContent = text;
  }
}
