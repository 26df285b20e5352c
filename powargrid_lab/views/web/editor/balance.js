// "Is it balanced?": the button, and the place for the progress and the verdict.

import { make } from "../common/dom.js";
import { editorButton } from "./tools.js";

/** @typedef {{state: "running" | "done" | "failed", lines: string[], png: string | null}} BalanceScene */

const BALANCE_QUESTION = "Is it balanced?";

export class BalancePanel {
  element = Object.assign(make("div", "editor-balance"), { role: "status" });
  #running = false;
  button;

  /** @param {(action: string) => void} ask */
  constructor(ask) {
    this.button = editorButton(BALANCE_QUESTION, () => ask(this.#running ? "stop_judging" : "judge"));
    this.button.classList.add("pg-editor-judge");
  }

  /** @param {BalanceScene | null} scene */
  show(scene) {
    // The label is set only when it changes, since some browsers lose a click on text that is replaced.
    if (this.#running !== (scene?.state === "running")) {
      this.#running = !this.#running;
      this.button.textContent = this.#running ? "Cancel" : BALANCE_QUESTION;
    }
    if (!scene) return this.element.replaceChildren();
    const tone = { running: "muted", done: "", failed: "error" }[scene.state];
    this.element.replaceChildren(make("div", "editor-verdict", ...scene.lines.map((line) => make("p", tone, line))));
    if (scene.png) {
      const image = { src: `data:image/png;base64,${scene.png}`, alt: "The verdict's figures, with their intervals" };
      this.element.append(Object.assign(make("img", ""), image));
    }
  }
}
