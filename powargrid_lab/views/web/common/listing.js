// Lines of Lua with their numbers, in colour.

import { make } from "./dom.js";

const LUA_WORDS =
  "and break do else elseif end false for function goto if in local nil not or repeat return then true until while";
const LUA_TOKEN = new RegExp(
  String.raw`(--.*)|("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|\b(\d[\w.]*)|\b(${LUA_WORDS.replaceAll(" ", "|")})\b`,
  "g",
);
const LUA_CLASSES = ["lua-comment", "lua-string", "lua-number", "lua-word"];

/** Each line is coloured by itself, so the inside of a long string or comment looks like code. @param {string} text */
function coloured(text) {
  const code = make("span", "lua-code");
  let done = 0;
  for (const { index, 0: token, 1: comment, 2: string, 3: number, 4: word } of text.matchAll(LUA_TOKEN)) {
    const kind = LUA_CLASSES[[comment, string, number, word].findIndex(Boolean)];
    code.append(text.slice(done, index), make("span", kind, token));
    done = index + token.length;
  }
  code.append(text.slice(done));
  return code;
}

export class Listing {
  element = make("div", "lua-listing");
  #onNumber;

  /** @param {(line: number) => void} [onNumber] hears a click on a line's number */
  constructor(onNumber) {
    this.#onNumber = onNumber;
  }

  /** @param {string[]} lines @param {number} first the number of the first */
  fill(lines, first = 1) {
    const rows = make("div", "lua-rows");
    lines.forEach((text, index) => {
      const line = first + index;
      const number = make(this.#onNumber ? "button" : "span", "lua-gutter", String(line));
      if (this.#onNumber) {
        const ariaLabel = `Breakpoint at line ${line}`;
        Object.assign(number, { type: "button", ariaLabel, title: ariaLabel, onclick: () => this.#onNumber?.(line) });
      }
      const row = rows.appendChild(make("div", "lua-row", number, coloured(text)));
      row.dataset.line = String(line);
    });
    this.element.replaceChildren(rows);
    this.element.scrollTo(0, 0);
  }

  /** @param {number[]} lines */
  showBreakpoints(lines) {
    for (const number of this.element.querySelectorAll("button")) {
      number.ariaPressed = String(lines.includes(Number(number.textContent)));
    }
  }

  /** Highlights a line and brings it into view; with null, none. @param {number | null} line */
  point(line) {
    this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const row = this.element.querySelector(`[data-line="${line}"]`);
    if (!(row instanceof HTMLElement)) return;
    row.ariaCurrent = "true";
    // A widget is made before it is put on the page, so its height may not be known yet.
    const sizing = new ResizeObserver(() => {
      const { scrollTop, clientHeight } = this.element;
      if (!clientHeight) return;
      sizing.disconnect();
      const below = row.offsetTop - scrollTop;
      if (below < 30 || below > clientHeight - 60) this.element.scrollTop = row.offsetTop - clientHeight / 2 + 8;
    });
    sizing.observe(this.element);
  }
}
