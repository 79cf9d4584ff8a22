// The nest's ledger: a bar for each way that its energy comes and goes.
import { barRow, element, fill } from './dom.js';

/** @type {Record<string, string>} */
const COLOURS = { harvested: '#ffd54f', recovered: '#ffd54f', upgrading: '#81c784', rotted: '#ff7043', enemies: '#ff5252', unexplained: '#bdbdbd' };

/** @param {import('./frame.js').Frame} frame */
export function showLedger({ ledger }) {
  fill('ledger', ledger, () => {
    if (!ledger) return [element('small', 'Only a nest keeps a ledger.')];
    const { ants, ...flows } = ledger;
    const rows = /** @type {[string, number][]} */ ([...Object.entries(flows), ...Object.entries(ants)]);
    const most = Math.max(...rows.map(([, energy]) => Math.abs(energy)));
    return rows.flatMap(([name, energy]) =>
      barRow([name, energy.toFixed(1), name in ants ? 'laid, a tick' : 'a tick'], (100 * Math.abs(energy)) / most, COLOURS[name] ?? '#64b5f6'));
  });
}
