// Making elements. Strings only ever become text nodes, so nothing that a script or a map says is read as HTML.

/** An element whose classes are the words of `classes`, each with the prefix `pg-`.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} classes @param {...(Node | string | null | undefined | false)} children */
export function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  for (const name of classes.split(" ")) if (name) element.classList.add(`pg-${name}`);
  for (const child of children) if (child) element.append(child);
  return element;
}

/** A button that shows an SVG path on a 16×16 grid.
 * @param {string} label @param {string} keys @param {string} icon @param {() => void} onClick */
export function iconButton(label, keys, icon, onClick) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 16 16");
  path.setAttribute("d", icon);
  svg.append(path);
  const button = make("button", "button", svg);
  return Object.assign(button, { type: "button", ariaLabel: label, title: `${label} (${keys})`, onclick: onClick });
}

/** A seat's number on its colour. @param {number} seat */
export function seatBadge(seat) {
  const badge = make("span", `seat seat-${seat}`, String(seat));
  badge.style.background = `var(--pg-side-${seat})`;
  return badge;
}
