// Follows the host tool's feed, and hands each frame to the panels.
import { showAnt } from './ant.js';
import { showCharts } from './charts.js';
import { showPace, showSliders } from './controls.js';
import { showChanges, showNotes } from './desk.js';
import { byId, element, fill, say, wish } from './dom.js';
import { keepTerrain, roomsOfMissions } from './frame.js';
import { showLedger } from './ledger.js';
import { drawMap } from './map.js';
import { showMissions } from './missions.js';
import { showOrders } from './orders.js';
import { remember } from './past.js';
import { showRoom } from './room.js';
import { showAlerts, showWhy } from './why.js';

/** @typedef {{ source: any, following: string | null, fault: string | null, notes: string[] }} News */

const RETRY_MS = 2000;

/** @type {News | undefined} */
let news;
/** @type {import('./frame.js').Frame | undefined} */
let frame;
/** The signal that the map, the chart's bold line and the sliders are about. */
let chosen = 'defense';

function show() {
  if (!frame || !news) return;
  const { signals, rooms, room } = frame;
  const signal = Math.max(0, signals.findIndex(({ name }) => name === chosen));
  say('clock', `Tick ${frame.tick.toLocaleString('en')}`);
  fill('signals', signals.map(({ name }) => name), () => [...signals.map(signalButton), element('small', '◆ mission')]);
  [...byId('signals').querySelectorAll('button')].forEach((button, at) => (button.ariaPressed = String(at === signal)));
  const nests = Object.keys(rooms).filter(name => rooms[name].owned);
  const names = [...new Set([...nests, room, ...Object.keys(rooms), ...roomsOfMissions(frame)])];
  fill('rooms', [names, room], () => names.map(name => new Option(name, name, false, name === room)));
  showAlerts(frame);
  showAnt(frame, news.following);
  showWhy(frame);
  showSliders(frame, signal);
  showChanges(frame);
  showLedger(frame);
  showMissions(frame);
  showOrders(frame, news.notes);
  showRoom(frame, news.following);
  drawMap(frame, signal);
  showCharts(frame, signal);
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

/** @param {{ news: News, frame: import('./frame.js').Frame | null }} feed */
function take({ news: latest, frame: newest }) {
  news = latest;
  const simulated = news.source.kind === 'sim';
  say('source', simulated ? 'on this machine' : `on ${news.source.name}`);
  document.querySelectorAll('.sim').forEach(part => part.toggleAttribute('hidden', !simulated));
  if (simulated) showPace(news.source);
  showNotes(news.notes);
  if (!newest) return;
  frame = newest;
  keepTerrain(frame);
  remember(frame);
  show();
}

/**
 * Once the host tool has gone, only what needs no answer still works.
 * @param {boolean} ended
 */
function showEnd(ended) {
  document.body.classList.toggle('ended', ended);
  document.querySelectorAll('.live').forEach(control => control.toggleAttribute('disabled', ended));
  const what = news?.source.kind === 'sim' ? 'The game has ended' : 'formicary has stopped';
  say('fault', ended ? `${what}. This is the last that it showed.` : news?.fault ?? '');
}

async function follow() {
  for (let seen = 0; ;) {
    const feed = await fetch(`feed?seen=${seen}`).then(answer => answer.json()).catch(() => undefined);
    seen = feed?.news.serial ?? 0;
    if (feed) take(feed);
    showEnd(!feed);
    // A tab that nobody sees gets no animation frames, and so asks for nothing.
    await new Promise(resume => (feed ? requestAnimationFrame(resume) : setTimeout(resume, RETRY_MS)));
  }
}

byId('rooms').addEventListener('change', () => wish({ wish: 'room', room: byId('rooms').value }));
new ResizeObserver(show).observe(byId('map'));
follow();
