// The lines of `ants.why(room)`, with a bar for each signal's books, and the alerts that concern the whole colony.
import { barRow, byId, element, fill, say } from './dom.js';
import { nestColour } from './frame.js';

/** @typedef {import('./frame.js').Frame} Frame */

/** A signal's line: its name, its level and how that came about. */
const BOOKS = /^([\w-]+) +([\d.]+) (= .*)$/;
const GRAVE = /^(Stalled|A nuke)/;
/** Where a line goes, if not with the rest. The ledger has a tab of its own. */
const KINDS = Object.entries({ books: BOOKS, grave: GRAVE, bids: /^(The queen last chose| {2})/, unbuilt: /^Not built/, ledger: /^Ledger/ });

/** @param {Frame} frame */
export function showWhy({ why, room, rooms, signals }) {
  const { posture = 'eco', danger = 0, scents = [], trouble } = rooms[room] ?? {};
  say('posture', trouble ? `${posture}, ${trouble}` : posture);
  byId('posture').style.setProperty('--colour', nestColour({ posture, trouble }));
  say('danger', `danger ${danger}`);
  const [verdict, ...lines] = why;
  say('verdict', verdict);
  say('forecast', room in rooms ? lines.shift() ?? '' : '');

  const kinds = Object.groupBy(lines, line => KINDS.find(([, form]) => form.test(line))?.[0] ?? 'rest');
  const { books = [], grave = [], rest = [], bids = [], unbuilt = [] } = kinds;
  fill('books', books, () => books.flatMap(line => {
    const [, name, level, sum] = BOOKS.exec(line) ?? [];
    const at = signals.findIndex(signal => signal.name === name);
    return barRow([name, level, sum], scents[at], signals[at]?.colour);
  }));
  for (const [id, list] of Object.entries({ grave, rest, bids, unbuilt })) fill(id, list, () => list.map(line => element('li', line)));
}

/** @param {Frame} frame */
export function showAlerts({ tick, trouble, nukes }) {
  say('trouble', trouble ?? '');
  const [next, ...later] = nukes.toSorted((a, b) => a[2] - b[2]);
  if (!next) return say('nukes', '');
  const [room, at, landsAt] = next;
  const more = later.length > 0 ? ` Nukes behind it: ${later.length}.` : '';
  say('nukes', `A nuke lands in ${room} at ${at} on tick ${landsAt}: ${(landsAt - tick).toLocaleString('en')} to go.${more}`);
}
