// The lines of `ants.why(room)`, with a bar for each signal's books.
import { byId, element, fill, say } from './dom.js';
import { POSTURE_COLOURS } from './frame.js';

/** A signal's line: its name, its level and how that came about. */
const BOOKS = /^(\w+) +([\d.]+) (= .*)$/;

/** @param {import('./frame.js').Frame} frame */
export function showWhy({ why, room, rooms, signals }) {
  const { posture = 'eco', danger = 0, scents = [] } = rooms[room] ?? {};
  say('posture', posture);
  byId('posture').style.setProperty('--colour', POSTURE_COLOURS[posture]);
  say('danger', `danger ${danger}`);
  const [verdict, ...lines] = why;
  say('verdict', verdict);
  say('forecast', room in rooms ? lines.shift() ?? '' : '');

  const books = lines.filter(line => BOOKS.test(line));
  fill('books', books, () => books.flatMap(line => {
    const [, name, level, sum] = BOOKS.exec(line) ?? [];
    const at = signals.findIndex(signal => signal.name === name);
    const bar = element('i', '', signals[at]?.colour);
    bar.style.setProperty('--share', `${scents[at]}%`);
    return [element('b', name, signals[at]?.colour), element('data', level), bar, element('small', sum)];
  }));
  const isStall = (/** @type {string} */ line) => line.startsWith('Stalled');
  const rest = lines.filter(line => !BOOKS.test(line)).sort((a, b) => Number(isStall(b)) - Number(isStall(a)));
  fill('rest', rest, () => rest.map(line => Object.assign(element('li', line), { className: isStall(line) ? 'stall' : '' })));
}
