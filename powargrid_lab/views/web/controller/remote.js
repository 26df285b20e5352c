// The viewer, with the kernel as its source. The other half is views/widgets/controller.py.

import { KernelLink } from "../common/kernel.js";
import { Viewer } from "../viewer/viewer.js";
import { LabDock } from "./lab_dock.js";

/**
 * @import { Moment, Turn } from "../board/scene.js"
 * @import { Model } from "../common/kernel.js"
 */

/** @typedef {{type: string, edition: number, branch: number, turn: Turn}} TurnMessage */

/** @param {Model} model @param {HTMLElement} host */
export function remoteViewer(model, host) {
  const kernel = new KernelLink(model);
  /** By edition, branch and number. A reload starts a new edition. @type {Map<string, Turn>} */
  const turns = new Map();
  /** @type {Map<string, Promise<void>>} */
  const fetching = new Map();
  let { edition } = model.get("_view");
  /** The serial number of the request that told the kernel of the user's latest move. */
  let latestMove = 0;

  /** @param {number} branch @param {number} number @returns {Promise<Turn>} */
  async function turn(branch, number) {
    const key = `${edition}/${branch}/${number}`;
    if (!turns.has(key)) {
      if (!fetching.has(key)) {
        fetching.set(
          key,
          kernel.ask({ type: "turn", branch, number }).finally(() => fetching.delete(key)),
        );
      }
      await fetching.get(key);
    }
    return /** @type {Turn} */ (turns.get(key));
  }

  kernel.on("msg:custom", (/** @type {TurnMessage} */ { type, edition, branch, turn }) => {
    if (type === "turn") turns.set(`${edition}/${branch}/${turn.number}`, turn);
  });
  kernel.on("change:_view", () => {
    const view = model.get("_view");
    if (view.edition !== edition) {
      edition = view.edition;
      for (const key of turns.keys()) if (!key.startsWith(`${edition}/`)) turns.delete(key);
    }
    const ours = view.by === kernel.view;
    // The user has moved since that request, and the kernel is about to hear of it.
    const overtaken = ours && view.serial < latestMove;
    if (ours && view.followed) {
      if (!overtaken) viewer.confirm(view.moment);
    } else if (overtaken) viewer.refresh();
    else viewer.show(view.moment);
  });

  const dock = new LabDock(model, kernel);
  const source = {
    branches: model.get("_settings").map((/** @type {unknown} */ _, /** @type {number} */ branch) => ({
      setting: () => model.get("_settings")[branch],
      progress: () => model.get("_progress")[branch],
      turn: (/** @type {number} */ number) => turn(branch, number),
      openRoute: model.get("_live") ? dock.open.bind(dock) : undefined,
      /** @type {import("../viewer/fields.js").FieldSource} */
      field: async (name, seat, moment) => ({
        hundredths: await kernel.ask({ type: "field", branch, name, seat, moment }),
      }),
    })),
    chances: () => model.get("_chances"),
    command: model.get("_live") ? (/** @type {string} */ name) => kernel.ask({ type: "command", name }) : undefined,
    viewed(/** @type {Moment} */ moment) {
      const heard = kernel.ask({ type: "view", moment });
      latestMove = kernel.asked;
      return heard;
    },
  };
  const viewer = new Viewer(host, source, model.get("_view").moment);
  viewer.root.prepend(kernel.notice);
  host.append(dock.root);

  function destroy() {
    kernel.destroy();
    viewer.destroy();
    dock.destroy();
  }
  return { viewer, kernel, destroy };
}
