// The creep that is being followed: what `ants.why` says of it, with a bar for each drive.
import { barRow, byId, fill, say, wish } from './dom.js';
import { antColour } from './frame.js';

/** A drive's line: its name, its signal, the stimulus against the threshold, its weight and what came of it. */
const DRIVE = /^ +(.+?): (\S+) (.+) weighs ([\d.]+), (.+)$/;
/** A drive is roused from 1, which is the middle of its bar. */
const FULL_WEIGHT = 2;

let watched = '';

/** @type {(frame: import('./frame.js').Frame, id: string | null) => void} */
export function showAnt({ room, ants, minds, followed, signals }, id) {
  const known = followed?.id === id ? followed : null;
  watched = room;
  byId('ant').hidden = id === null;
  if (id === null) return;
  const [, kind = 'gone'] = ants.find(ant => ant[0] === id) ?? [];
  say('caste', kind);
  byId('caste').style.setProperty('--colour', antColour(kind));
  // A server takes a tick or two to answer a click.
  const lines = (known?.why ?? (kind === 'gone' ? `${id} has died, or is out of sight.` : minds[id] ?? id)).split('\n');
  const drives = lines.filter(line => DRIVE.test(line));
  say('mind', lines.filter(line => !drives.includes(line)).join('\n'));
  fill('drives', drives, () => drives.flatMap(line => {
    const [, drive, signal, sum, weight, fate] = DRIVE.exec(line) ?? [];
    const colour = signals.find(({ name }) => name === signal)?.colour ?? antColour(kind);
    return barRow([drive, weight, `${fate}: ${signal} ${sum}`], (100 * Number(weight)) / FULL_WEIGHT, colour);
  }));
}

byId('release').addEventListener('click', () => wish({ wish: 'room', room: watched }));
