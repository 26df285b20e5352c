// Rounding and writing numbers, exactly as the kernel does in analysis/weighting.py and views/scenes/heat.py.

const TRUSTED_DIGITS = 13;

/** Like Python's `round`, which takes an exact half to the even side. @param {number} value */
export function roundToEven(value) {
  return Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}

/** The same to so many significant digits. @param {number} value @param {number} digits */
export function significant(value, digits) {
  const [mantissa, exponent] = value.toExponential(99).split("e");
  const cut = mantissa.indexOf(".") + digits;
  const isHalfAboveEven = /^[02468]\.?50*$/.test(mantissa.slice(digits === 1 ? cut - 2 : cut - 1));
  return Number(isHalfAboveEven ? `${mantissa.slice(0, cut)}e${exponent}` : value.toPrecision(digits));
}

/** A sum of `parts`, less the error that adding fractions leaves: 0.1 + 0.2 − 0.3 is 0.
 * @param {number} total @param {number[]} parts */
export function settled(total, parts) {
  if (Number.isInteger(total)) return total;
  const largest = Math.max(Math.abs(total), ...parts.map(Math.abs));
  const decimals = TRUSTED_DIGITS - Number(largest.toExponential(6).split("e")[1]);
  const scale = Number(`1e${Math.min(Math.max(decimals, 0), 300)}`);
  return Math.floor(total * scale + 0.5) / scale;
}

/** A score to so many significant digits, or more if its whole part has more. @param {number} value */
export function formatScore(value, digits = 6) {
  const rounded = Math.abs(value) >= 10 ** digits ? roundToEven(value) : significant(value, digits);
  return String(rounded).replaceAll("-", "−");
}

/** A number in few enough characters to fit on a tile. @param {number} value */
export function tileLabel(value) {
  const size = Math.abs(value);
  let text;
  if (size >= 1e4 && size < 999_500) text = `${significant(value / 1000, 3)}k`;
  else if (size >= 100 && size < 1e4) text = String(roundToEven(value));
  else if ((size >= 0.01 && size < 100) || !size) text = String(significant(value, size >= 1 ? 3 : 2));
  else text = significant(value, 2).toExponential().replace("+", "");
  return text.replaceAll("-", "−");
}
