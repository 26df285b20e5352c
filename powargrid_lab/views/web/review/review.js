// A review: its findings and their Lua, above a viewer of the match. The other half is views/widgets/code_widgets.py.

import { make } from "../common/dom.js";
import { Listing } from "../common/listing.js";
import { remoteViewer } from "../controller/remote.js";

/** @import { Model } from "../common/kernel.js" */

/**
 * @typedef {object} Finding
 * @property {string} kind
 * @property {string} text
 * @property {string} when
 * @property {string} where
 * @property {import("../board/scene.js").Moment} moment
 * @property {import("../board/scene.js").Tile | null} tile
 * @property {[file: string, line: number, first: number, lines: string[]] | null} code
 */

export default {
  /** @param {{model: Model, el: HTMLElement}} context */
  render({ model, el }) {
    const { viewer, kernel, destroy } = remoteViewer(model, el);
    /** @type {{title: string, findings: Finding[], note: string}} */
    const { title, findings, note } = model.get("_review");
    const [listing, where] = [new Listing(), make("div", "pane-title")];

    const buttons = findings.map(({ kind, text, when }, index) => {
      const tag = make("span", `finding-kind finding-${kind}`, kind.replace("_", " "));
      const words = make("span", "finding-text", tag, make("span", "muted", `${when}: `), text);
      const button = make("button", "finding", make("span", "rank", String(index + 1)), words);
      return Object.assign(button, { type: "button", onclick: () => open(index) });
    });

    /** @param {number} index */
    function open(index) {
      const { moment, tile, code } = findings[index];
      for (const [other, button] of buttons.entries()) button.ariaPressed = String(other === index);
      where.textContent = findings[index].where;
      listing.fill(code?.[3] ?? [], code?.[2]);
      listing.point(code?.[1] ?? null);
      viewer.visit(moment, tile);
    }

    function follow() {
      const { number } = model.get("_opened");
      if (number) open(number - 1);
    }

    const list = make("div", "findings", ...(buttons.length ? buttons : [make("div", "muted", "Nothing was found.")]));
    if (note) list.append(make("div", "muted", note));
    const left = make("div", "pane", make("div", "pane-title", `Review of ${title}`), list);
    kernel.notice.after(make("div", "review", left, buttons.length > 0 && make("div", "pane", where, listing.element)));
    kernel.on("change:_opened", follow);
    follow();
    return destroy;
  },
};
