// A line chart of how many articles use each name in each year.

import { h } from "./dom.js";
import { counted } from "./parts.js";

const HEIGHT = 200, LEFT = 34, RIGHT = 18, TOP = 10, BOTTOM = 24;

export function usageChart(usage, width) {
  const series = Object.entries(usage);
  const seen = series.flatMap(([, counts]) => Object.keys(counts).map(Number));
  const last = Math.max(...seen), first = Math.max(Math.min(...seen, last - 4), last - 100);
  const years = Array.from({ length: last - first + 1 }, (_, step) => first + step);
  const top = 2 * Math.ceil(Math.max(...series.flatMap(([, counts]) => Object.values(counts))) / 2);
  const x = (year) => LEFT + ((year - first) / (last - first)) * (width - LEFT - RIGHT);
  const y = (count) => HEIGHT - BOTTOM - (count / top) * (HEIGHT - BOTTOM - TOP);
  const step = [1, 2, 5, 10, 20, 50].find((size) => (years.length / size) * 50 < width);
  const line = ([name, counts], number) =>
    h(
      `g.series-${number}`,
      h("polyline", { points: years.map((year) => `${x(year)},${y(counts[year] ?? 0)}`).join(" ") }),
      years.filter((year) => counts[year]).map((year) =>
        h("circle", { cx: x(year), cy: y(counts[year]), r: 3 }, h("title", `${name}, ${year}: ${counted(counts[year], "article")}`)),
      ),
    );
  const total = (counts) => Object.values(counts).reduce((sum, count) => sum + count);
  return [
    h(
      "svg.chart",
      { viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": "Articles a year for each name" },
      [0, top / 2, top].map((count) => [
        h("line", { x1: LEFT, x2: width - RIGHT, y1: y(count), y2: y(count) }),
        h("text", { x: LEFT - 8, y: y(count) + 4, "text-anchor": "end" }, count),
      ]),
      years.filter((year) => year % step === 0).map((year) => h("text", { x: x(year), y: HEIGHT - 4, "text-anchor": "middle" }, year)),
      series.map(line).reverse(),
    ),
    h("p.legend", series.map(([name, counts], number) => h(`span.series-${number}`, `${name} (${total(counts)})`))),
  ];
}
