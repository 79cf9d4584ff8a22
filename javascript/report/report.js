'use strict';
// Draws the comparison that `formicary tune --html` put into the page. All its text is set as text, never as HTML.

/** @typedef {{ title: string, curves: (number | null)[][] }} Chart */
/** @typedef {{ name: string, postures: [number, string][][], charts: Chart[] }} View */
/**
 * @typedef {object} Comparison
 * @property {string} title
 * @property {string[]} notes
 * @property {string[]} header
 * @property {string[]} meanings
 * @property {string[]} advice
 * @property {{ label: string, cells: string[] }[]} rows
 * @property {number[]} ticks
 * @property {View[]} views
 * @property {string[]} warnings
 */

const COLOURS = ['#22201c', '#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#7a4fc2'];
const CHART_HEIGHT = 220;

/** @param {string} id */
const part = id => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Comparison} */
const report = JSON.parse(part('report').textContent ?? '');
/** @type {any} */
const Plot = Reflect.get(window, 'uPlot');
/** @type {any[]} */
let plots = [];

/**
 * @param {string} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {number} row */
const colour = row => COLOURS[row] ?? `hsl(${(row * 137) % 360} 60% 45%)`;

/** @param {number} row */
const label = row => [element('span', { className: 'swatch', style: `background: ${colour(row)}` }), report.rows[row].label];

/** @param {[number, string][]} postures */
function strip(postures) {
  const [start, end] = [report.ticks[0], report.ticks[report.ticks.length - 1]];
  const percent = (/** @type {number} */ ticks) => `${(100 * ticks) / (end - start || 1)}%`;
  const spans = postures.map(([from, posture], index) => {
    const until = postures[index + 1]?.[0] ?? end;
    const style = `left: ${percent(from - start)}; width: ${percent(until - from)}`;
    return element('span', { className: posture, title: `${posture}, ticks ${from} to ${until}`, style }, posture);
  });
  return element('div', { className: 'strip' }, ...spans);
}

/** @type {(chart: Chart, holder: Element) => unknown} */
function plot({ title, curves }, holder) {
  // The present settings are dashed and drawn as broadly as the rest, so that they show under an equal curve.
  const lines = report.rows.map((row, index) => ({
    label: row.label, stroke: colour(index), width: index ? 1.5 : 2.5, dash: index ? [] : [4, 4], points: { show: false },
  }));
  const options = {
    title, width: holder.clientWidth, height: CHART_HEIGHT,
    series: [{ label: 'tick' }, ...lines],
    scales: { x: { time: false }, y: { range: { min: { soft: 0, mode: 1, pad: 0 }, max: { pad: 0.05 } } } },
    axes: [{}, { size: 64 }],
    cursor: { sync: { key: 'tick' } },
  };
  return new Plot(options, [report.ticks, ...curves], holder);
}

/** @param {View} view */
function show(view) {
  for (const button of Array.from(part('views').children)) {
    button.setAttribute('aria-pressed', String(button.textContent === view.name));
  }
  part('postures').replaceChildren(...view.postures.flatMap((own, row) => [element('div', {}, ...label(row)), strip(own)]));
  plots.forEach(old => old.destroy());
  const holders = view.charts.map(() => element('div', {}));
  part('charts').replaceChildren(...holders);
  plots = view.charts.map((chart, index) => plot(chart, holders[index]));
}

part('title').append(report.title);
part('notes').append(report.notes.join(' '));
part('figures').append(
  element('tr', {}, ...report.header.map(title => element('th', {}, title))),
  ...report.rows.map(({ cells }, row) =>
    element('tr', {}, element('td', {}, ...label(row)), ...cells.map(cell => element('td', {}, cell)))),
);
part('meanings').append(...report.meanings.flatMap((text, at) => [element('dt', {}, report.header[at + 1]), element('dd', {}, text)]));
part('advice').append(report.advice.join('\n'));
part('warnings').append(...report.warnings.map(warning => element('p', {}, warning)));
part('views').append(...report.views.map(view => element('button', { onclick: () => show(view) }, view.name)));
if (report.views.length) show(report.views[0]);
addEventListener('resize', () => {
  plots.forEach(each => each.setSize({ width: each.root.parentElement.clientWidth, height: CHART_HEIGHT }));
});
