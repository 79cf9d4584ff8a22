// The creep that is being followed: what `ants.why` says of it.
import { byId, say, wish } from './dom.js';
import { antColour } from './frame.js';

let watched = '';

/** @type {(frame: import('./frame.js').Frame, id: string | null) => void} */
export function showAnt({ room, ants, minds, followed }, id) {
  const known = followed?.id === id ? followed : null;
  watched = room;
  byId('ant').hidden = id === null;
  if (id === null) return;
  const [, kind = 'gone'] = ants.find(ant => ant[0] === id) ?? [];
  say('caste', kind);
  byId('caste').style.setProperty('--colour', antColour(kind));
  // A server takes a tick or two to answer a click.
  say('mind', known?.why ?? (kind === 'gone' ? `${id} has died, or is out of sight.` : minds[id] ?? id));
}

byId('release').addEventListener('click', () => wish({ wish: 'room', room: watched }));
