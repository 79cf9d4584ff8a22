// The lines of `ants.missions()`, each with a button that goes to its room.
import { byId, element, fill, say, wish } from './dom.js';

/** @param {import('./frame.js').Frame} frame */
export function showMissions({ missions }) {
  say('mission-count', String(missions.length));
  // The buttons stay while the figures change.
  fill('missions', missions.map(({ kind, room }) => [kind, room]), () => missions.map(row));
  missions.forEach(({ stage, crew, cost, gain }, at) => {
    const [, words, books] = byId('missions').children[at].children;
    words.textContent = stage;
    const sums = cost + gain > 0 ? `cost ${cost.toLocaleString('en')}, return ${gain.toLocaleString('en')}` : '';
    books.textContent = [crew, sums].filter(Boolean).join('; ');
  });
}

/** @param {import('./frame.js').Mission} mission */
function row({ kind, room }) {
  const [item, button] = [element('li', ''), element('button', `${kind} ${room}`)];
  button.className = 'live';
  button.addEventListener('click', () => wish({ wish: 'room', room }));
  item.append(button, element('span', ''), element('small', ''));
  return item;
}
