// Sharing the keyboard with the notebook: a widget takes the keys that it uses, and leaves all others alone.

/** @typedef {(chord: string, event: KeyboardEvent) => (() => void) | undefined | false} KeyLookup */

const SLIDER_CHORDS = /^(Arrow\w+|Page\w+|Home|End)$/;
const MENU_CHORDS = /^(ArrowUp|ArrowDown|Enter|Space)$/;
const EDITING_CHORDS = /^(Shift\+)?(?!Escape|Enter)[^+]+$|^(Enter|\+)$|^Ctrl\+(Shift\+)?([acvxyz]|Arrow\w+|Backspace)$/;

/** By the element in which the keys work. @type {WeakMap<EventTarget, KeyLookup[]>} */
const keyLookups = new WeakMap();

/** A key press by name: "r", "Space", "Shift+ArrowLeft", "Ctrl+Shift+z". Cmd counts as Ctrl.
 * @param {KeyboardEvent} event */
function chordOf({ key = "", ctrlKey, metaKey, altKey, shiftKey }) {
  const name = key === " " ? "Space" : key.length === 1 ? key.toLowerCase() : key;
  const symbol = name.length === 1 && name === key.toUpperCase(); // which symbols need Shift depends on the keyboard
  return [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && !symbol && "Shift", name]
    .filter(Boolean)
    .join("+");
}

/** Whether the control that has the focus needs this key for itself.
 * @param {EventTarget} control @param {string} chord */
function controlNeeds(control, chord) {
  if (control instanceof HTMLSelectElement) return MENU_CHORDS.test(chord);
  if (control instanceof HTMLTextAreaElement) return EDITING_CHORDS.test(chord) || chord.endsWith("Enter");
  if (!(control instanceof HTMLInputElement)) return false;
  if (control.type === "range") return !control.matches(".pg-scrubber") && SLIDER_CHORDS.test(chord);
  return ["checkbox", "radio"].includes(control.type) ? chord === "Space" : EDITING_CHORDS.test(chord);
}

/** @param {EventTarget} root @param {KeyboardEvent} event */
function commandsFor(root, event) {
  const [[target], chord] = [event.composedPath(), chordOf(event)];
  if (controlNeeds(target, chord) || (root instanceof Element && root.closest(".pg-stopped"))) return [];
  return (keyLookups.get(root) ?? []).flatMap((lookup) => lookup(chord, event) || []);
}

/** JupyterLab may hear a key before its target does, and acts on it unless the target has this attribute.
 * @param {KeyboardEvent} event */
function shieldFromNotebook(event) {
  const [target] = event.composedPath();
  const roots = event.composedPath().filter((element) => keyLookups.has(element));
  if (!roots.length || !(target instanceof Element)) return;
  const ours = controlNeeds(target, chordOf(event)) || roots.some((root) => commandsFor(root, event).length);
  target.toggleAttribute("data-lm-suppress-shortcuts", ours);
}

/** While the focus is in `root`, a key does what `lookup` gives for its chord. Several lookups can share a root.
 * A lookup may be called twice for one press, so it must change nothing itself.
 * @param {HTMLElement} root @param {KeyLookup} lookup */
export function takeKeys(root, lookup) {
  if (!keyLookups.has(root)) listenToRoot(root);
  keyLookups.set(root, [...(keyLookups.get(root) ?? []), lookup]);
}

/** @param {HTMLElement} root */
function listenToRoot(root) {
  let byKeyboard = false;
  root.tabIndex = 0;
  window.addEventListener("keydown", shieldFromNotebook, { capture: true }); // adding it again does nothing
  root.addEventListener("keydown", (event) => {
    byKeyboard = true;
    const commands = commandsFor(root, event);
    if (commands.length) event.preventDefault();
    if (commands.length || controlNeeds(event.composedPath()[0], chordOf(event))) event.stopPropagation();
    for (const command of commands) command();
  });
  // Firefox would also press the button that has the focus.
  root.addEventListener("keyup", (event) => {
    if (event.key === " " && commandsFor(root, event).length) event.preventDefault();
  });
  // A menu that was used with the pointer hands the keys back.
  root.addEventListener("pointerdown", () => (byKeyboard = false));
  root.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement && !byKeyboard) root.focus({ preventScroll: true });
  });
}
