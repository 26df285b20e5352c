// The viewer of a match, in a notebook or on a page of its own: what each command does.

import { clipsFor, playClips } from "./effects.js";
import { Playhead } from "./playhead.js";
import { MatchScreen } from "./screen.js";
import { Transport } from "./transport.js";

/**
 * @import { Source, Unit } from "./playhead.js"
 * @import { Decision, Moment, Turn } from "./scene.js"
 */

const PAUSE_MS = 200; // between the steps of autoplay

export class Viewer {
  /** @type {Decision[]} */
  #decisions = [];
  /** @type {AbortController | null} */
  #autoplay = null;
  #loading = new AbortController();
  #animation = new AbortController();
  #settled = Promise.resolve();
  #source;
  #playhead;
  #screen;
  #transport;

  /** @param {HTMLElement} host @param {Source} source @param {Moment} moment */
  constructor(host, source, moment) {
    this.#source = source;
    this.#playhead = new Playhead(source);
    this.#screen = new MatchScreen(source.setting, (decision) => this.#pick(decision));
    const { root } = this.#screen;
    this.#transport = new Transport(root, {
      forward: (unit) => this.#command(() => this.#forward(unit)),
      back: (unit) => this.#command(() => this.#move(this.#playhead.previous(unit))),
      seek: (index) => this.#command(() => this.#move(Math.min(index, this.#playhead.last))),
      togglePlay: () => this.#command(this.#autoplay ? () => {} : () => this.#play()),
      cycleDecision: (by) => this.#cycleDecision(by),
      dismiss: () => {
        this.#screen.unpin();
        this.#pick(null);
      },
      fullScreen: () =>
        this.#attempt(() => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen())),
    });
    this.#screen.controls.append(this.#transport.element);
    this.#screen.pick(null);
    host.append(root);
    this.#goTo(this.#playhead.indexOf(moment), false);
  }

  /** Moves to a moment at the source's wish. @param {Moment} moment */
  show(moment) {
    const index = this.#playhead.indexOf(moment);
    this.#goTo(index, index === this.#playhead.next("action") || index === this.#playhead.next("turn"));
  }

  focus() {
    this.#screen.root.focus({ preventScroll: true });
  }

  destroy() {
    for (const running of [this.#autoplay, this.#loading, this.#animation]) running?.abort();
    this.#screen.destroy();
  }

  /** Whatever the user asks for ends autoplay first. @param {() => unknown} action */
  #command(action) {
    this.#stop();
    this.#screen.showProblem("");
    this.#attempt(action);
  }

  /** @param {() => unknown} action */
  async #attempt(action) {
    try {
      await action();
    } catch (error) {
      this.#stop();
      this.#screen.showProblem(error instanceof Error ? error.message : String(error));
    }
  }

  /** @param {Unit} unit */
  async #forward(unit) {
    const next = this.#playhead.next(unit);
    if (next !== null) this.#move(next, true);
    else if (this.#source.advance && this.#playhead.hasNext) await this.#source.advance(unit);
    else this.#move(this.#playhead.last);
  }

  /** @param {number} index */
  #move(index, animated = false) {
    if (index === this.#playhead.at) return;
    this.#goTo(index, animated);
    const { moment } = this.#playhead;
    this.#attempt(() => this.#source.viewed?.(moment));
  }

  /** @param {number} index @param {boolean} animated */
  #goTo(index, animated) {
    this.#playhead.at = index;
    this.#transport.update(this.#playhead, Boolean(this.#autoplay));
    this.#settled = this.#attempt(() => this.#render(animated));
  }

  /** @param {boolean} animated */
  async #render(animated) {
    this.#loading.abort();
    const { signal } = (this.#loading = new AbortController());
    const { root } = this.#screen;
    const { place, moment } = this.#playhead;
    const { lengths, result } = this.#source.progress();
    root.ariaBusy = "true";
    const turn = place.turn < 0 ? null : await this.#source.turn(place.turn);
    if (signal.aborted) return;

    this.#animation.abort();
    this.#decisions = turn?.decisions.filter(({ step }) => step < lengths[turn.number]) ?? [];
    this.#screen.show({ turn, done: place.done, decisions: this.#decisions, result });
    root.ariaBusy = "false";
    root.dataset.moment = moment.join(",");
    for (const near of [place.turn + 1, place.turn - 1]) {
      if (lengths[near]) this.#source.turn(near).catch(() => {}); // a failure shows if that turn is wanted
    }
    if (turn && animated) await this.#animate(turn, place.done);
  }

  /** @param {Turn} turn @param {number} done */
  async #animate(turn, done) {
    const { signal } = (this.#animation = new AbortController());
    await playClips(clipsFor(turn, done), this.#transport.speed, (frame) => this.#screen.animate(frame), signal);
    if (!signal.aborted) this.#screen.animate({});
  }

  async #play() {
    const { signal } = (this.#autoplay = new AbortController());
    if (!this.#playhead.hasNext) this.#move(0);
    this.#transport.update(this.#playhead, true);
    while (this.#playhead.hasNext && !signal.aborted) {
      await this.#forward("action");
      await this.#settled;
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS / this.#transport.speed));
    }
    if (!signal.aborted) this.#stop();
  }

  #stop() {
    this.#autoplay?.abort();
    this.#autoplay = null;
    this.#transport.update(this.#playhead, false);
  }

  /** @param {Decision | null} decision */
  #pick(decision) {
    this.#stop();
    this.#animation.abort();
    this.#screen.pick(decision);
  }

  /** Goes round the turn's decisions, and then to none. @param {number} by */
  #cycleDecision(by) {
    const choices = [null, ...this.#decisions];
    this.#pick(choices[(choices.indexOf(this.#screen.decision) + by + choices.length) % choices.length]);
  }
}
