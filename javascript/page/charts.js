// The watched room's signals over bands of its postures, and the bot's CPU, on one axis of ticks.
import { byId, say } from './dom.js';
import { POSTURE_COLOURS, TROUBLE_COLOUR } from './frame.js';
import { pastOf } from './past.js';

/** @typedef {import('./frame.js').Frame} Frame */

const Plot = Reflect.get(window, 'uPlot');
const FEWEST_TICKS_SHOWN = 200;
/** The postures' band, above the signals. */
const BAND_HEIGHT = 15;
const AXIS = { stroke: '#9b9488', font: '11px system-ui', grid: { stroke: '#ffffff10', width: 1 }, ticks: { show: false } };

/** @type {ReturnType<typeof pastOf>} */
let past = { samples: [], cpu: [], landings: [] };
/** @type {{ key: string, signals: any, cpu: any } | undefined} */
let charts;

/** @type {(frame: Frame, signal: number) => void} */
export function showCharts(frame, signal) {
  const { tick, room, signals } = frame;
  const key = JSON.stringify([signals.map(({ name, enter }) => [name, enter]), signal]);
  if (charts?.key !== key) {
    [charts?.signals, charts?.cpu].forEach(chart => chart?.destroy());
    charts = { key, signals: signalChart(signals, signal), cpu: cpuChart() };
  }
  const { samples, cpu } = (past = pastOf(room));
  const min = Math.min(samples[0][0], cpu[0][0]);
  const range = { min, max: Math.max(tick, min + FEWEST_TICKS_SHOWN) };
  // A signal that is absent leaves a gap, or the lines at 0 would hide each other.
  const levels = signals.map((_, of) => samples.map(([, , now], at) => (now[of] || samples[at + 1]?.[2][of] ? now[of] ?? 0 : null)));
  plot(charts.signals, [samples.map(([at]) => at), ...levels], range);
  plot(charts.cpu, [cpu.map(([at]) => at), cpu.map(([, used]) => used)], range);
  const { name, enter } = signals[signal];
  say('threshold', enter ? `dashed: ${name}'s threshold` : '');
  say('cpu', `${frame.cpu.used.toFixed(1)} of ${frame.cpu.limit}, bucket ${frame.cpu.bucket.toLocaleString('en')}`);
}

/** @type {(chart: any, data: (number | null)[][], range: { min: number, max: number }) => void} */
function plot(chart, data, range) {
  const { clientWidth: width, clientHeight: height } = chart.root.parentElement;
  chart.batch(() => {
    if (width !== chart.width || height !== chart.height) chart.setSize({ width, height });
    chart.setData(data, false);
    chart.setScale('x', range);
  });
}

/** @type {(id: string, series: object[], options: { y: object, axes: object[], hooks?: object }) => any} */
function chart(id, series, { y, axes, hooks }) {
  const options = {
    width: 0, height: 0, padding: axes.length > 0 ? [6, 16, 0, 0] : [BAND_HEIGHT + 4, 16, 6, 0], legend: { show: false }, hooks,
    cursor: { y: false, drag: { x: false }, sync: { key: 'ticks' }, points: { show: false } },
    scales: { x: { time: false }, y },
    axes: [{ ...AXIS, size: 0, values: () => [], ...axes[0] }, { ...AXIS, size: 32, space: 14 }],
    series: [{}, ...series.map(line => ({ points: { show: false }, ...line }))],
  };
  return new Plot(options, [[], ...series.map(() => [])], byId(id));
}

/** @type {(signals: Frame['signals'], chosen: number) => any} */
function signalChart(signals, chosen) {
  const lines = signals.map(({ colour }, at) => (at === chosen ? { stroke: colour, width: 2.5 } : { stroke: `${colour}b0`, width: 1.2 }));
  const readOut = (/** @type {any} */ { cursor }) => {
    const [tick, posture, scents] = past.samples[cursor.idx ?? -1] ?? [];
    const levels = signals.flatMap(({ name }, at) => (scents?.[at] >= 1 ? [`${name} ${scents[at].toFixed(0)}`] : []));
    byId('readout').hidden = !scents;
    say('readout', scents ? `Tick ${tick}, ${posture}: ${levels.join(', ') || 'no scent'}` : '');
  };
  const hooks = { drawClear: [drawPostures], draw: [readOut, drawLandings, (/** @type {any} */ plot) => drawThreshold(plot, signals[chosen])], setCursor: [readOut] };
  return chart('signal-chart', lines, { y: { range: [0, 100] }, axes: [], hooks });
}

const cpuChart = () => chart('cpu-chart', [{ stroke: '#e9e4da', fill: '#e9e4da18', width: 1.2 }], {
  y: { range: (/** @type {unknown} */ _plot, /** @type {number} */ _low, /** @type {number} */ high) => [0, Math.ceil(high * 1.1) || 1] },
  axes: [{ size: 20, values: undefined }],
});

/** @param {any} plot */
function drawPostures(plot) {
  const [{ ctx: pen, bbox }, { samples }] = [plot, past];
  const changes = samples.filter((sample, at) => sample[1] !== samples[at - 1]?.[1]);
  const band = BAND_HEIGHT * devicePixelRatio;
  pen.save();
  Object.assign(pen, { font: `600 ${11 * devicePixelRatio}px system-ui`, textAlign: 'left', textBaseline: 'middle' });
  changes.forEach(([tick, posture], at) => {
    const [left, right] = [tick, (changes[at + 1] ?? samples.at(-1))[0]].map(when => plot.valToPos(when, 'x', true));
    pen.fillStyle = `${POSTURE_COLOURS[posture]}14`;
    pen.fillRect(left, bbox.top, right - left, bbox.height);
    pen.fillStyle = POSTURE_COLOURS[posture];
    pen.fillRect(left, 0, right - left, band);
    pen.fillStyle = '#121110';
    if (pen.measureText(posture).width + 10 < right - left) pen.fillText(posture, left + 5, band / 2 + 1);
  });
  pen.restore();
}

/** @param {any} plot */
function drawLandings(plot) {
  const { ctx: pen, bbox } = plot;
  pen.save();
  Object.assign(pen, { fillStyle: TROUBLE_COLOUR, font: `600 ${11 * devicePixelRatio}px system-ui`, textAlign: 'right', textBaseline: 'top' });
  for (const x of past.landings.map(tick => plot.valToPos(tick, 'x', true))) {
    pen.fillRect(x, bbox.top, 2 * devicePixelRatio, bbox.height);
    pen.fillText('nuke ', x, bbox.top);
  }
  pen.restore();
}

/** @type {(plot: any, signal: import('./frame.js').Signal) => void} */
function drawThreshold(plot, { enter, colour }) {
  if (!enter) return;
  const { ctx: pen, bbox } = plot;
  pen.save();
  Object.assign(pen, { strokeStyle: `${colour}a0`, lineWidth: devicePixelRatio });
  pen.setLineDash([5, 5]);
  pen.stroke(new Path2D(`M${bbox.left} ${plot.valToPos(enter, 'y', true)}h${bbox.width}`));
  pen.restore();
}
