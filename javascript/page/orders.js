// Orders for the room that was chosen on the map, and the list of those that stand.
import { byId, element, fill, say, wish } from './dom.js';

/** Each with whether it is for a nest (true), for any other room (false) or for both. */
const ORDERS = /** @type {const} */ ([
  ['claim', 'Claim', false], ['mine', 'Always mine', false], ['neverMine', 'Never mine', false], ['avoid', 'Avoid', false],
  ['guard', 'Guard', null], ['loot', 'Loot', null], ['dismantle', 'Dismantle all', false], ['walls', 'Walls…', true],
  ['abandon', 'Abandon', true],
]);
/** @type {Record<string, string>} */
const WARNINGS = {
  abandon: 'Its goods are moved out, and its controller loses its level for good.',
  dismantle: 'Every wall there, and all that another player built, is taken down.',
};
const ANSWER = /Order \d+|Nothing was done/;

/** @type {(frame: import('./frame.js').Frame, notes: string[]) => void} */
export function showOrders({ room, rooms, orders }, notes) {
  const owned = Boolean(rooms[room]?.owned);
  const fitting = ORDERS.filter(([, , forNest]) => forNest !== !owned);
  fill('verbs', [room, owned], () => [element('b', room), ...fitting.map(([order, label]) => button(label, () => give(order, room)))]);
  say('answer', notes.find(note => ANSWER.test(note)) ?? '');
  say('order-count', String(orders.length));
  fill('standing', orders.map(([number, , what]) => [number, what]), () => orders.map(([number, about, what]) => {
    const item = element('li', '');
    item.append(button('Cancel', () => wish({ wish: 'order', order: 'cancel', room: about, number })), ` ${what}: `, element('small', ''));
    return item;
  }));
  orders.forEach(([, , , progress], at) => (byId('standing').children[at].lastChild.textContent = progress));
}

/** @type {(label: string, act: () => void) => HTMLElement} */
function button(label, act) {
  const made = Object.assign(element('button', label), { className: 'live' });
  made.addEventListener('click', act);
  return made;
}

/** @type {(order: string, room: string) => void} */
function give(order, room) {
  if (order in WARNINGS && !confirm(`${order[0].toUpperCase()}${order.slice(1)} ${room}? ${WARNINGS[order]}`)) return;
  const typed = order === 'walls' ? prompt(`How many hits for the ramparts of ${room}?`, '1,000,000') : '0';
  if (typed === null) return;
  const number = Number(typed.replace(/[,\s_]/g, ''));
  if (Number.isInteger(number) && number >= 0 && number < 2 ** 32) wish({ wish: 'order', order, room, number });
  else alert('The hits must be a whole number, such as 500000.');
}
