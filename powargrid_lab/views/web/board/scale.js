// Numbers on tiles, as colours with a legend, for those that only the browser has. It mirrors views/scenes/heat.py.

import ART from "../common/art.json" with { type: "json" };
import { formatScore, roundToEven, tileLabel } from "../common/numbers.js";
import { mix } from "../common/theme.js";

/** @import { FieldKey, Heat } from "./scene.js" */

const SCALE = { logFromRatio: 20, maxDecades: 4, legendColours: 48, minTickGap: 0.14, shades: 16, darkFrom: 0.62 };
const CROWDED = { from: 21, purple: 0.5 };

/** @param {string[]} stops */
function shadesBetween(stops) {
  const shades = Array.from({ length: SCALE.shades }, (_, shade) => shade / SCALE.shades);
  return stops.flatMap((stop, i) => (stops[i + 1] ? shades.map((share) => mix(stop, stops[i + 1], share)) : [stop]));
}

const SCALE_RAMPS = Object.fromEntries(Object.entries(ART.heat).map(([name, stops]) => [name, shadesBetween(stops)]));

/** Greens from zero up and purples below it; logarithmic where magnitudes differ widely.
 * A field's scale is linear, and follows its key. Among a crowd of `scores` the good ones stand out. */
class HeatScale {
  /** @param {number[]} values distinct ones @param {FieldKey | null} field @param {boolean} scores */
  constructor(values, field, scores) {
    this.low = Math.min(...values, ...(field?.span ?? []));
    this.high = Math.max(...values, ...(field?.span ?? []));
    this.crowded = scores && values.length >= CROWDED.from;
    const sizes = Float64Array.from(values.filter(Boolean), Math.abs).sort();
    const [least, most] = [sizes[this.crowded ? Math.floor(sizes.length / 4) : 0] ?? 1, sizes.at(-1) ?? 1];
    this.log = !field && most > SCALE.logFromRatio * least;
    this.ramp = field?.ramp ?? "positive";
    this.depth = field?.depth ?? 1;
    this.unit = Math.max(least, most / 10 ** SCALE.maxDecades);
    this.start = this.stretch(this.low);
    this.end = this.stretch(this.high);
  }

  /** @param {number} value */
  stretch(value) {
    return this.log ? Math.asinh(value / this.unit) : value;
  }

  /** Where a value lies along the legend, from 0 to 1. @param {number} value */
  place(value) {
    return this.end > this.start ? (this.stretch(value) - this.start) / (this.end - this.start) : 0.5;
  }

  /** The colour at a place along the legend, and whether it is dark. @param {number} at @returns {[string, boolean]} */
  paint(at) {
    const { low, high, start, end } = this;
    const place = low < high ? at : 0.5;
    const stretched = start + place * (end - start);
    const negative = stretched < -1e-9 * (end - start);
    const furthest = (this.crowded && (negative ? -start : end)) || Math.max(-start, end);
    const share = low < 0 && high >= 0 ? Math.abs(stretched) / furthest : low >= 0 ? place : 1 - place;
    const depth = share * (this.crowded && negative ? CROWDED.purple : this.depth);
    const ramp = SCALE_RAMPS[negative ? "negative" : this.ramp];
    return [ramp[roundToEven(depth * (ramp.length - 1))], depth > SCALE.darkFrom];
  }

  /** Both ends, and round numbers between them that leave room for their labels. */
  ticks() {
    const { low, high } = this;
    if (low === high) return [low];
    const rough = (high - low) / 5;
    const step = [1, 2, 5, 10].map((m) => m * 10 ** Math.floor(Math.log10(rough))).find((s) => s >= rough) ?? rough;
    const decade = 10 ** Math.floor(Math.log10(this.unit));
    const rounds = [0, 1, 2, 3, 4, 5].flatMap((i) =>
      this.log ? [decade * 10 ** i, -decade * 10 ** i] : [step * (Math.ceil(low / step) + i)],
    );
    const ticks = [low, high];
    for (const value of [0, ...rounds]) {
      const roomy = ticks.every((tick) => Math.abs(this.place(value) - this.place(tick)) >= SCALE.minTickGap);
      if (low < value && value < high && roomy) ticks.push(value);
    }
    return ticks.sort((a, b) => a - b);
  }
}

/** @param {[x: number, y: number, value: number][]} values @param {FieldKey | null} field @returns {Heat | null} */
export function heatOfValues(values, field = null, scores = false) {
  if (!values.length) return null;
  const scale = new HeatScale([...new Set(values.map(([, , value]) => value))], field, scores);
  const ticks = scale.ticks();
  const distinct = new Set(ticks.map(tileLabel)).size === ticks.length;
  const label = (/** @type {number} */ tick) => (distinct ? tileLabel(tick) : formatScore(tick, 10));
  return {
    cells: values.map(([x, y, value]) => [x, y, ...scale.paint(scale.place(value)), tileLabel(value)]),
    legend: {
      colours: Array.from({ length: SCALE.legendColours }, (_, i) => scale.paint(i / (SCALE.legendColours - 1))[0]),
      ticks: ticks.map((tick) => [scale.place(tick), label(tick)]),
      log: scale.log,
    },
  };
}
