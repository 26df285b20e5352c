// The exported page: the viewer, with the match that views/page.py packed into the page as its source.

import { Viewer } from "../viewer/viewer.js";

/** @param {string} packed gzipped JSON, in base 64 */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

const packedMatch = JSON.parse(document.getElementById("match")?.textContent ?? "");
const { setting, progress } = await unpack(packedMatch.head);
/** @type {Promise<import("../board/scene.js").Turn>[]} */
const unpackedTurns = [];
const turn = (/** @type {number} */ number) => (unpackedTurns[number] ??= unpack(packedMatch.turns[number]));

new Viewer(document.body, { branches: [{ setting: () => setting, progress: () => progress, turn }] }, [0, 0]).focus();
