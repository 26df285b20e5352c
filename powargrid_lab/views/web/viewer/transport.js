// The buttons, the scrubber and the keys.

import { iconButton, make } from "../common/dom.js";
import { takeKeys } from "../common/keys.js";

/**
 * @typedef {object} Commands
 * @property {(unit: import("./playhead.js").Unit) => void} forward
 * @property {(unit: import("./playhead.js").Unit) => void} back
 * @property {(index: number) => void} seek
 * @property {() => void} togglePlay
 * @property {(by: number) => void} cycleDecision
 * @property {() => void} dismiss
 * @property {() => void} fullScreen
 */

const ICONS = {
  start: "M2 3h2v10H2zM14 3v10L5 8z",
  turnBack: "M8 3v10L1 8zM15 3v10L8 8z",
  back: "M10.5 2l1.6 1.6L7.7 8l4.4 4.4L10.5 14l-6-6z",
  play: "M4 2l10 6-10 6z",
  pause: "M3 2h4v12H3zM9 2h4v12H9z",
  forward: "M5.5 2L3.9 3.6 8.3 8l-4.4 4.4L5.5 14l6-6z",
  turnForward: "M1 3l7 5-7 5zM8 3l7 5-7 5z",
  end: "M12 3h2v10h-2zM2 3l9 5-9 5z",
  fullScreen: "M2 2h5v2H4v3H2zM9 2h5v5h-2V4H9zM2 9h2v3h3v2H2zM12 9h2v5H9v-2h3z",
};

export class Transport {
  #scrubber = Object.assign(make("input", "scrubber"), { type: "range", min: "0", ariaLabel: "Moment" });
  #speed = Object.assign(make("select", "speed"), { ariaLabel: "Speed", title: "Speed" });
  #backward;
  #onward;
  #play;
  #end;

  /** Keys work while the focus is anywhere in `root`. @param {HTMLElement} root @param {Commands} commands
   * @param {HTMLElement} graph goes along the scrubber @param {HTMLElement} [extra] goes after the scrubber */
  constructor(root, commands, graph, extra) {
    const { forward, back, seek, togglePlay, fullScreen } = commands;
    this.#backward = [
      iconButton("Start", "Home", ICONS.start, () => seek(0)),
      iconButton("Back a turn", "Shift+←", ICONS.turnBack, () => back("turn")),
      iconButton("Back an action", "←", ICONS.back, () => back("action")),
    ];
    this.#play = iconButton("Play", "Space", ICONS.play, togglePlay);
    this.#play.classList.add("pg-play");
    this.#onward = [
      iconButton("Next action", "→", ICONS.forward, () => forward("action")),
      iconButton("Next turn", "Shift+→", ICONS.turnForward, () => forward("turn")),
    ];
    this.#end = iconButton("Latest", "End", ICONS.end, () => seek(Infinity));
    for (const speed of [0.5, 1, 2, 4, 8]) this.#speed.add(new Option(`${speed}×`, String(speed), false, speed === 1));
    this.#scrubber.oninput = () => seek(this.#scrubber.valueAsNumber);
    const buttons = make("div", "buttons", ...this.#backward, this.#play, ...this.#onward, this.#end);
    const enlarge = document.fullscreenEnabled && iconButton("Full screen", "F", ICONS.fullScreen, fullScreen);
    const track = make("div", "track", graph, this.#scrubber);
    this.element = make("div", "transport", buttons, track, extra, this.#speed, enlarge);
    listenForKeys(root, commands);
  }

  get speed() {
    return Number(this.#speed.value);
  }

  /** @param {import("./playhead.js").Playhead} playhead @param {boolean} playing */
  update({ at, last, hasNext }, playing) {
    Object.assign(this.#scrubber, { max: last, value: at });
    // A button that is truly disabled drops the focus, and the keys with it.
    for (const button of this.#backward) button.ariaDisabled = String(at === 0);
    for (const button of this.#onward) button.ariaDisabled = String(!hasNext);
    this.#end.ariaDisabled = String(at === last);
    const label = playing ? "Pause" : "Play";
    Object.assign(this.#play, { ariaLabel: label, title: `${label} (Space)` });
    this.#play.querySelector("path")?.setAttribute("d", playing ? ICONS.pause : ICONS.play);
  }
}

/** @param {HTMLElement} root @param {Commands} commands */
function listenForKeys(root, { forward, back, seek, togglePlay, cycleDecision, dismiss, fullScreen }) {
  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowRight: () => forward("action"),
    ArrowLeft: () => back("action"),
    "Shift+ArrowRight": () => forward("turn"),
    "Shift+ArrowLeft": () => back("turn"),
    PageDown: () => forward("turn"),
    PageUp: () => back("turn"),
    Home: () => seek(0),
    End: () => seek(Infinity),
    ArrowDown: () => cycleDecision(1),
    ArrowUp: () => cycleDecision(-1),
    Escape: dismiss,
    Space: togglePlay,
    f: fullScreen,
  };
  takeKeys(root, (chord) => keys[chord]);
}
