// The viewer of a match or of two side by side, in a notebook or on a page of its own: what each command does.

import { decisionsOf } from "../board/candidates.js";
import { clipsFor, playClips } from "../board/effects.js";
import { tileKey } from "../board/scene.js";
import { gridAsDecision } from "../board/sketch.js";
import { make } from "../common/dom.js";
import { ChanceGraph } from "./chances.js";
import { Playhead } from "./playhead.js";
import { ReloadButtons } from "./reloading.js";
import { MatchScreen } from "./screen.js";
import { Transport } from "./transport.js";

/**
 * @import { Source, Unit } from "./playhead.js"
 * @import { Moment, Position, Tile, Turn } from "../board/scene.js"
 */

const PAUSE_MS = 200; // between the steps of autoplay

/** The tiles on which two positions have different pieces.
 * @param {Position} one @param {Position} other @returns {Tile[]} */
function differingTiles(one, other) {
  const [first, second] = [one, other].map(({ pieces }) => new Set(pieces.map(String)));
  const odd = [...one.pieces, ...other.pieces].filter((piece) => first.has(`${piece}`) !== second.has(`${piece}`));
  return [...new Map(odd.map(([x, y]) => [tileKey(x, y), /** @type {Tile} */ ([x, y])])).values()];
}

export class Viewer {
  root = make("div", "viewer");
  /** Hears of each position drawn, and whether it is the match's latest. @type {(latest: boolean) => void} */
  onShown = () => {};
  #problem = Object.assign(make("pre", "problem"), { role: "alert" });
  #reloading = new ReloadButtons((name) => this.#command(() => this.#reload(name)));
  #graph = new ChanceGraph((turn) => this.#command(() => this.#move(this.#playhead.indexOf([turn, 0]))));
  /** @type {AbortController | null} */
  #autoplay = null;
  /** The autoplay, if it is one that `replay` started. @type {AbortController | null} */
  #replaying = null;
  #loading = new AbortController();
  #animation = new AbortController();
  #settled = Promise.resolve();
  /** Where each screen is, so that one that waits for the other is not animated again. @type {string[]} */
  #places = [];
  #source;
  #playhead;
  #screens;
  #transport;

  /** @param {HTMLElement} host @param {Source} source @param {Moment} moment */
  constructor(host, source, moment) {
    const { root } = this;
    this.#source = source;
    this.#playhead = new Playhead(source);
    this.#screens = source.branches.map(
      (branch, index) =>
        new MatchScreen(root, branch, (decision) => this.#pick(() => this.#screens[index].pick(decision))),
    );
    /** @type {import("./transport.js").Commands} */
    const commands = {
      forward: (unit) => this.#command(() => this.#forward(unit)),
      back: (unit) => this.#command(() => this.#move(this.#playhead.previous(unit))),
      seek: (index) => this.#command(() => this.#move(Math.min(index, this.#playhead.last))),
      togglePlay: () => this.#command(this.#autoplay ? () => {} : () => this.#play()),
      cycleDecision: (by) =>
        this.#pick(() => {
          for (const screen of this.#screens) screen.cycle(by);
        }),
      dismiss: () => {
        for (const screen of this.#screens) screen.pin(null);
        this.#pick(() => {
          for (const screen of this.#screens) screen.pick(null);
        });
      },
      fullScreen: () =>
        this.#attempt(() => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen())),
    };
    const extra = source.command ? this.#reloading.element : this.#partingButton();
    this.#transport = new Transport(root, commands, this.#graph.element, extra);
    root.classList.toggle("pg-pair", this.#screens.length > 1);
    root.append(
      make("div", "screens boards", ...this.#screens.map(({ top }) => top)),
      make("div", "controls", this.#transport.element, this.#problem),
      make("div", "screens", ...this.#screens.map(({ bottom }) => bottom)),
    );
    host.append(root);
    this.#goTo(this.#playhead.indexOf(moment), false);
  }

  /** Moves to a moment at the source's wish. @param {Moment} moment */
  show(moment) {
    if (this.#replaying) this.#halt();
    const index = this.#playhead.indexOf(moment);
    this.#goTo(index, index === this.#playhead.next("action") || index === this.#playhead.next("turn"));
  }

  /** Hears where the source is after the user's latest move. It may have refused the move. @param {Moment} moment */
  confirm(moment) {
    if (this.#replaying || this.#playhead.indexOf(moment) !== this.#playhead.at) this.show(moment);
  }

  /** Stays where the user is, in a match that has changed. */
  refresh() {
    this.#goTo(Math.min(this.#playhead.at, this.#playhead.last), false);
  }

  /** Moves to a moment as if the user had, and keeps a tile in the inspector.
   * @param {Moment} moment @param {Tile | null} tile */
  visit(moment, tile) {
    this.#command(() => this.#move(this.#playhead.indexOf(moment)));
    for (const screen of this.#screens) screen.pin(tile);
  }

  /** Animates what has happened since a moment. The source stays at its latest. @param {Moment} since */
  async replay(since) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    this.#halt();
    this.#replaying = new AbortController();
    this.#autoplay = this.#replaying;
    const { signal } = this.#replaying;
    for (let index = this.#playhead.indexOf(since) + 1; index <= this.#playhead.last; index++) {
      this.#goTo(index, true);
      await this.#settled;
      if (index < this.#playhead.last) await this.#pause();
      if (signal.aborted) return;
    }
    this.#stop();
  }

  /** Shows the scores of a turn that an AI would play from here. @param {Turn} turn @param {number | null} decision */
  advise(turn, decision) {
    this.#pick(() => this.screen.advise(turn, decision));
  }

  /** The only screen, or the first of two. */
  get screen() {
    return this.#screens[0];
  }

  focus() {
    this.root.focus({ preventScroll: true });
  }

  destroy() {
    for (const running of [this.#autoplay, this.#loading, this.#animation]) running?.abort();
    for (const screen of this.#screens) screen.destroy();
    this.root.remove();
  }

  /** Whatever the user asks for ends autoplay first. @param {() => unknown} action */
  #command(action) {
    this.#stop();
    this.#problem.textContent = "";
    this.#reloading.say("");
    this.#attempt(action);
  }

  /** @param {() => unknown} action */
  async #attempt(action) {
    try {
      await action();
    } catch (error) {
      this.#stop();
      this.#problem.textContent = error instanceof Error ? error.message : String(error);
    }
  }

  /** @param {Unit} unit */
  async #forward(unit) {
    const next = this.#playhead.next(unit);
    if (next !== null) this.#move(next, true);
    else if (this.#source.command && this.#playhead.hasNext) await this.#source.command(unit);
    else this.#move(this.#playhead.last);
  }

  /** @param {number} index */
  #move(index, animated = false) {
    if (index === this.#playhead.at) return;
    this.#goTo(index, animated);
    this.#tellSource();
  }

  #tellSource() {
    const { moment } = this.#playhead;
    this.#attempt(() => this.#source.viewed?.(moment));
  }

  /** @param {number} index @param {boolean} animated */
  #goTo(index, animated) {
    this.#playhead.at = index;
    this.#transport.update(this.#playhead, Boolean(this.#autoplay));
    const progress = this.#source.branches[0].progress();
    this.#reloading.update(progress);
    this.#graph.update(this.#playhead, this.#source.chances(), Boolean(progress.result));
    this.#settled = this.#attempt(() => this.#render(animated));
  }

  /** @param {boolean} animated */
  async #render(animated) {
    this.#loading.abort();
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    const [{ root }, { moment }, { branches }] = [this, this.#playhead, this.#source];
    const places = branches.map((branch) => this.#playhead.placeIn(branch));
    root.ariaBusy = "true";
    const turns = await Promise.all(places.map(({ turn }, index) => (turn < 0 ? null : branches[index].turn(turn))));
    if (signal.aborted) return;

    this.#animation.abort();
    const moved = places.map(({ turn, done }, index) => this.#places[index] !== `${turn},${done}`);
    this.#places = places.map(({ turn, done }) => `${turn},${done}`);
    for (const [index, turn] of turns.entries()) this.#showTurn(index, turn, places[index].done);
    const [first, second] = this.#screens;
    const differing = second ? differingTiles(first.position, second.position) : [];
    for (const screen of second ? this.#screens : []) screen.tint(differing);
    root.ariaBusy = "false";
    root.dataset.moment = moment.join(",");
    this.onShown(this.#playhead.at === this.#playhead.last);
    if (!animated) return;
    this.#animation = new AbortController();
    await Promise.all(turns.map((turn, i) => turn && moved[i] && this.#animate(i, turn, places[i].done)));
  }

  /** @param {number} index which branch @param {Turn | null} turn @param {number} done */
  #showTurn(index, turn, done) {
    const branch = this.#source.branches[index];
    const [{ lengths, result }, number] = [branch.progress(), turn?.number ?? -1];
    const decisions = [
      ...(turn?.grids.map(gridAsDecision) ?? []),
      ...(turn ? decisionsOf(turn, branch.setting().ground) : []),
    ]
      .filter(({ step }) => step < lengths[number])
      .sort((a, b) => a.step - b.step);
    this.#screens[index].show({ setting: branch.setting(), turn, done, decisions, result });
    for (const near of [number + 1, number - 1]) {
      if (lengths[near]) branch.turn(near).catch(() => {}); // a failure shows if that turn is wanted
    }
  }

  /** @param {number} index which branch @param {Turn} turn @param {number} done */
  async #animate(index, turn, done) {
    const [screen, { signal }] = [this.#screens[index], this.#animation];
    await playClips(clipsFor(turn, done), this.#transport.speed, (frame) => screen.animate(frame), signal);
    if (!signal.aborted) screen.animate({});
  }

  async #play() {
    this.#autoplay = new AbortController();
    const { signal } = this.#autoplay;
    if (!this.#playhead.hasNext) this.#move(0);
    this.#transport.update(this.#playhead, true);
    while (this.#playhead.hasNext && !signal.aborted) {
      await this.#forward("action");
      await this.#settled;
      await this.#pause();
    }
    if (!signal.aborted) this.#stop();
  }

  #pause() {
    return new Promise((resolve) => setTimeout(resolve, PAUSE_MS / this.#transport.speed));
  }

  /** Ends autoplay. The source has not followed a replay, so it is told where one was cut short. */
  #stop() {
    const cutShort = this.#replaying && this.#playhead.at < this.#playhead.last;
    this.#halt();
    if (cutShort) this.#tellSource();
  }

  #halt() {
    this.#autoplay?.abort();
    this.#autoplay = this.#replaying = null;
    this.#transport.update(this.#playhead, false);
  }

  /** @param {() => void} picking */
  #pick(picking) {
    this.#stop();
    this.#animation.abort();
    for (const screen of this.#screens) screen.animate({});
    picking();
  }

  /** @param {"reload" | "retry"} name */
  async #reload(name) {
    this.focus(); // the button may be about to go
    const changed = await this.#source.command?.(name);
    this.#reloading.report(name, Boolean(changed), this.#source.branches[0].progress());
  }

  #partingButton() {
    const { parting } = this.#source.branches[0].setting();
    if (!parting) return parting === null ? make("span", "muted", "The two games are the same.") : undefined;
    const onclick = () => this.#command(() => this.#move(this.#playhead.indexOf(parting) + 1));
    return Object.assign(make("button", "word-button", "Where they part"), { type: "button", onclick });
  }
}
