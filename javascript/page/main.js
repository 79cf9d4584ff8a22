// Follows the host tool's feed, and hands each frame to the panels.
import { showCharts } from './charts.js';
import { showPace, showSliders } from './controls.js';
import { byId, element, fill, say, wish } from './dom.js';
import { keepTerrain } from './frame.js';
import { drawMap } from './map.js';
import { showRoom } from './room.js';
import { showWhy } from './why.js';

const RETRY_MS = 2000;

/** @type {import('./frame.js').Frame | undefined} */
let frame;
/** The signal that the map, the chart's bold line and the sliders are about. */
let chosen = 'defense';

function show() {
  if (!frame) return;
  const { signals, rooms, room } = frame;
  const signal = Math.max(0, signals.findIndex(({ name }) => name === chosen));
  say('clock', `Tick ${frame.tick.toLocaleString('en')}`);
  fill('signals', signals.map(({ name }) => name), () => signals.map(signalButton));
  [...byId('signals').children].forEach((button, at) => (button.ariaPressed = String(at === signal)));
  const nests = Object.keys(rooms).filter(name => rooms[name].owned);
  const names = [...new Set([...nests, room, ...Object.keys(rooms)])];
  fill('rooms', [names, room], () => names.map(name => new Option(name, name, false, name === room)));
  drawMap(frame, signal);
  showRoom(frame);
  showWhy(frame);
  showCharts(frame, signal);
  showSliders(frame, signal);
}

/** @param {import('./frame.js').Signal} signal */
function signalButton({ name, colour }) {
  const button = element('button', name, colour);
  button.addEventListener('click', () => {
    chosen = name;
    show();
  });
  return button;
}

/** @param {{ source: any, notes: string[], frame: import('./frame.js').Frame | null }} news */
function take({ source, notes, frame: latest }) {
  const simulated = source.kind === 'sim';
  say('source', simulated ? 'on this machine' : `on ${source.name}`);
  document.querySelectorAll('.sim').forEach(part => part.toggleAttribute('hidden', !simulated));
  if (simulated) showPace(source);
  say('notes', notes.join('\n'));
  if (latest) keepTerrain((frame = latest));
  show();
}

async function follow() {
  for (let seen = 0; ;) {
    const news = await fetch(`feed?seen=${seen}`).then(answer => answer.json()).catch(() => undefined);
    say('trouble', news ? '' : 'formicary has stopped. This is the last that it showed.');
    seen = news?.serial ?? 0;
    if (news) take(news);
    // A tab that nobody sees gets no animation frames, and so asks for nothing.
    await new Promise(resume => (news ? requestAnimationFrame(resume) : setTimeout(resume, RETRY_MS)));
  }
}

byId('rooms').addEventListener('change', () => wish({ wish: 'room', room: byId('rooms').value }));
addEventListener('resize', show);
follow();
