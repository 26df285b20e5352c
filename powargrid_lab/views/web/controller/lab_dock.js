// The place under a controller where the A* lab opens, as a widget of its own, when a route is clicked.

import { make } from "../common/dom.js";

/** @import { KernelLink, Model, WidgetView } from "../common/kernel.js" */

export class LabDock {
  #words = Object.assign(make("span", ""), { role: "status" });
  #close = Object.assign(make("button", "", "Close"), { type: "button", onclick: () => this.#show(null) });
  root = Object.assign(make("div", "dock", make("div", "dock-bar", this.#words, this.#close)), { hidden: true });
  /** @type {WidgetView | null} */
  #view = null;
  #requests = 0;
  #model;
  #kernel;

  /** @param {Model} model @param {KernelLink} kernel */
  constructor(model, kernel) {
    this.#model = model;
    this.#kernel = kernel;
  }

  /** @param {number} turn @param {number} search counted within the turn */
  open(turn, search) {
    return this.#show([turn, search]);
  }

  destroy() {
    this.#view?.remove();
    this.root.remove();
  }

  /** @param {number[] | null} search */
  async #show(search) {
    const request = ++this.#requests;
    this.root.hidden = !search;
    this.#words.textContent = "Opening the A* lab…";
    this.#view?.remove();
    this.#view = null;
    try {
      const id = await this.#kernel.ask({ type: "lab", search });
      if (!search || request !== this.#requests) return;
      const manager = this.#model.widget_manager;
      if (!manager) throw new Error("This front end cannot show the lab here. Show the controller’s .lab in a cell.");
      const view = await manager.create_view(await manager.get_model(id));
      if (request !== this.#requests) return view.remove();
      this.#view = view;
      this.root.append(view.el);
      this.#words.textContent = `The A* lab, on a route of turn ${search[0]}. In Python it is the controller’s .lab.`;
    } catch (error) {
      if (request === this.#requests) this.#words.textContent = error instanceof Error ? error.message : String(error);
    }
  }
}
