import { number, rough } from "../lib/format.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "../lib/view.js";

const HEIGHT = 230;
const COLOURS = 8;
const WHOLE_STEPS = [1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7].flatMap((power) => [power, 2 * power, 5 * power]);

export const themed = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();

/** Changes with the theme, since a canvas takes no colour from a style sheet. */
export function useTheme() {
  const [turn, setTurn] = useState(0);
  useEffect(() => {
    const repaint = () => setTurn((count) => count + 1);
    addEventListener("theme", repaint);
    return () => removeEventListener("theme", repaint);
  }, []);
  return turn;
}

export const seriesColour = (at) => `--series-${(at % COLOURS) + 1}`;

/**
 * Each series is {name, points: [[x, y]]}, with x a whole number. Stacked ones share their x values.
 * A series may name its `colour` in the theme, and say that it `isDashed`.
 * With a `timeline`, x counts periods. It has `format` for their names, and the `steps` that ticks may be apart.
 */
export function Chart({
  label,
  x,
  timeline,
  series,
  format = rough,
  stacked,
  fromZero = stacked,
  most,
  waiting = "Nothing yet",
}) {
  const host = useRef();
  const plot = useRef();
  const theme = useTheme();
  const isEmpty = series.every((one) => !one.points.length);
  const data = isEmpty ? null : table(series, stacked);
  useLayoutEffect(() => {
    if (isEmpty) return;
    plot.current = new uPlot(
      options({ x, timeline, series, format, stacked, fromZero, most }, host.current.clientWidth),
      data,
      host.current,
    );
    const resizing = new ResizeObserver(([{ contentRect }]) =>
      plot.current.setSize({ width: contentRect.width, height: HEIGHT }),
    );
    resizing.observe(host.current);
    return () => {
      resizing.disconnect();
      plot.current.destroy();
    };
  }, [theme, isEmpty, series.map((one) => [one.name, one.colour]).join()]);
  useLayoutEffect(() => void (data && plot.current.setData(data)), [JSON.stringify(data)]);
  return isEmpty
    ? html`<div key="waiting" class="chart waiting">${waiting}</div>`
    : html`<div key="plot" class="chart" role="img" aria-label=${label} ref=${host} />`;
}

function table(series, stacked) {
  const columns = uPlot.join(series.map(({ points }) => [points.map(([x]) => x), points.map(([, y]) => y)]));
  for (let at = 2; stacked && at < columns.length; at++)
    columns[at] = columns[at].map((y, row) => y + columns[at - 1][row]);
  return columns;
}

function options({ x, timeline, series, format, stacked, fromZero, most }, width) {
  const axis = {
    stroke: themed("--muted"),
    font: `12px ${themed("--sans")}`,
    ticks: { show: false },
    grid: { stroke: themed("--line"), width: 1 },
  };
  const xFormat = timeline?.format ?? number;
  const colour = (at) => themed(series[at].colour ?? seriesColour(at));
  return {
    width,
    height: HEIGHT,
    padding: [10, 28, 0, 0],
    cursor: { drag: { x: false }, y: false },
    scales: {
      x: { time: false, range: (_, low, high) => (low === high ? [low - 1, high + 1] : [low, high]) },
      y: { range: (_, low, high) => yRange(low, high, fromZero, most) },
    },
    axes: [
      { ...axis, grid: { show: false }, incrs: timeline?.steps ?? WHOLE_STEPS, size: 30, space: timeline ? 85 : 70, values: (_, ticks) => ticks.map((tick) => xFormat(tick)) },
      { ...axis, size: 56, values: (_, ticks) => ticks.map((tick) => format(tick)) },
    ],
    bands: stacked ? series.slice(1).map((_, at) => ({ series: [at + 2, at + 1] })) : [],
    series: [
      { label: x, value: (plot, value) => xFormat(value ?? plot.data[0].at(-1)) },
      ...series.map(({ name, isDashed }, at) => ({
        label: name,
        stroke: colour(at),
        fill: stacked ? `${colour(at)}b0` : undefined,
        width: stacked ? 0.5 : 2,
        dash: isDashed ? [4, 4] : undefined,
        spanGaps: true,
        points: {
          show: (plot, column) => !stacked && plot.data[column].filter((y) => y != null).length <= 30,
          size: 6,
          fill: colour(at),
        },
        // With the cursor away, the legend gives the latest. On a timeline, a series that has ended has none.
        value: (plot, _, column, row) => {
          const shown = row ?? plot.data[column].findLastIndex((y) => timeline || y != null);
          const y = plot.data[column][shown];
          return format(y == null ? null : y - (stacked && column > 1 ? plot.data[column - 1][shown] : 0));
        },
      })),
    ],
  };
}

function yRange(low, high, fromZero, most = Infinity) {
  const [bottom, top] = uPlot.rangeNum(fromZero ? 0 : low, high, 0.1, true);
  return [Math.max(0, bottom), Math.min(most, top)];
}
