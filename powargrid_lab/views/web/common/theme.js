// The shared colours and shapes, and which theme the page is in.

import ART from "./art.json" with { type: "json" };
import { roundToEven } from "./numbers.js";

/** @typedef {typeof ART.themes.light} Theme */

/** Light text means a dark page, whichever front end this is. @param {Element} element */
export function isDark(element) {
  const [red, green, blue] = (getComputedStyle(element).color.match(/[\d.]+/g) ?? [0, 0, 0]).map(Number);
  return 0.3 * red + 0.6 * green + 0.1 * blue > 140;
}

/** Calls back whenever the theme may have changed, until `signal` aborts.
 * @param {() => void} callback @param {AbortSignal} signal */
export function watchTheme(callback, signal) {
  const observer = new MutationObserver(callback);
  for (const element of [document.documentElement, document.body]) observer.observe(element, { attributes: true });
  signal.addEventListener("abort", () => observer.disconnect());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", callback, { signal });
}

/** A board's `onTheme`, which hands the theme to the style sheets.
 * @param {HTMLElement} root @returns {(theme: Theme, dark: boolean) => void} */
export function themeRoot(root) {
  return (theme, dark) => {
    root.dataset.theme = dark ? "dark" : "light";
    for (const [seat, colour] of theme.sides.entries()) root.style.setProperty(`--pg-side-${seat}`, colour);
  };
}

/** The `#rrggbb` colour that is `share` of the way from `first` to `second`.
 * @param {string} first @param {string} second @param {number} share */
export function mix(first, second, share) {
  const channels = [1, 3, 5].map((at) => {
    const [a, b] = [first, second].map((colour) => parseInt(colour.slice(at, at + 2), 16));
    return roundToEven(a + (b - a) * share)
      .toString(16)
      .padStart(2, "0");
  });
  return `#${channels.join("")}`;
}
