// One room: its ground, trails and buildings, and its ants gliding from one frame's tile to the next.
import { byId, element, fill, freshPen, say, wish } from './dom.js';
import { ROOM_SIZE, TROUBLE_COLOUR, antColour, grounds } from './frame.js';

/** @typedef {import('./frame.js').Frame} Frame */
/** @typedef {import('./frame.js').Ant} Ant */
/** @typedef {[colour: string, width: number, roundness: number]} Look */

/**
 * In the order of drawing. Widths are in tiles. Nothing large is round, as the ants are.
 * @type {Record<string, Look>}
 */
const THINGS = {
  trail: ['#ffbe5059', 1, 0.3], road: ['#6b655c', 0.55, 0.5], rampart: ['#4caf5060', 1, 0.1], wall: ['#3b4a5a', 1, 0.1],
  container: ['#8d8574', 0.8, 0.1], site: ['#ffffff38', 0.7, 0.1], extension: ['#a8964f', 0.7, 0.25], link: ['#29b6f6', 0.8, 0.1],
  lab: ['#f06292', 0.9, 0.25], other: ['#546e7a', 0.9, 0.15], source: ['#ffee58', 1.1, 0.25], mineral: ['#80deea', 1.1, 0.25],
  controller: ['#9575cd', 1.4, 0.25], tower: ['#90a4ae', 1.1, 0.25], terminal: ['#26a69a', 1.2, 0.1], factory: ['#a1673f', 1.1, 0.1],
  nuker: ['#9e9d24', 1.1, 0.25], storage: ['#fb8c00', 1.3, 0.1], spawn: ['#e9e4da', 1.4, 0.25],
  invaderCore: ['#d50000', 1.4, 0.1], keeperLair: ['#8e2a2a', 1.2, 0.25], powerBank: ['#ff6e6e', 1.4, 0.25],
};
const KINDS = Object.keys(THINGS);
const BLAST_WIDTH = 5;
const LONGEST_GLIDE_MS = 600;
/** An ant that has moved farther than this between two frames is not shown in between. */
const LONGEST_GLIDE_TILES = 4;
/** How much closer the view is while it follows an ant. */
const ZOOM = 2;
/** A finger is no sharper than this. */
const REACH_PIXELS = 18;

/** @type {Frame | undefined} */
let shown;
/** @type {string | null} */
let following = null;
/** @type {Map<string, Ant>} */
let before = new Map();
let [arrivedAt, glideMs, animation] = [0, 0, 0];
/**
 * Where each ant was last drawn, in the canvas's pixels.
 * @type {[id: string, x: number, y: number][]}
 */
let drawn = [];
/** @type {{ offsetX: number, offsetY: number } | undefined} */
let mouse;

/** @type {(kind: string) => string} */
const keyed = kind => (kind === 'constructedWall' ? 'wall' : kind in THINGS ? kind : 'other');

/** @type {(frame: Frame, id: string | null) => void} */
export function showRoom(frame, id) {
  if (frame.tick !== shown?.tick) {
    before = new Map(shown?.room === frame.room ? shown.ants.map(ant => [ant[0], ant]) : []);
    [glideMs, arrivedAt] = [Math.min(performance.now() - arrivedAt, LONGEST_GLIDE_MS), performance.now()];
  }
  [shown, following] = [frame, id];
  const { things, level, ants, trails } = frame;
  say('room-note', things ? (level ? `Level ${level}.` : '') : 'Out of sight.');
  byId('hint').hidden = ants.length === 0;
  const kinds = ants.map(([, kind]) => kind).sort();
  const count = (/** @type {string} */ kind) => `${kinds.filter(other => other === kind).length} ${kind}`;
  fill('castes', kinds, () => [...new Set(kinds)].map(kind => element('span', count(kind), antColour(kind))));
  const present = [['trail', trails], ...things ?? []].flatMap(([kind, tiles]) => (tiles.length > 0 ? [keyed(String(kind))] : []));
  const built = KINDS.filter(kind => present.includes(kind)).reverse();
  fill('buildings', built, () => built.map(kind => element('span', kind, THINGS[kind][0])));
  redraw();
}

function redraw() {
  cancelAnimationFrame(animation);
  animation = requestAnimationFrame(() => shown && draw(shown));
}

/** @type {(ant: Ant, glided: number) => number[]} */
function placeOf([id, , to], glided) {
  const from = before.get(id)?.[2] ?? to;
  const share = Math.hypot(to[0] - from[0], to[1] - from[1]) > LONGEST_GLIDE_TILES ? 1 : glided;
  return from.map((start, axis) => start + (to[axis] - start) * share);
}

/** @param {Frame} frame */
function draw({ room, things, trails, ants, minds, nukes }) {
  const { pen, width, height } = freshPen(byId('floor'));
  const glided = Math.min(1, (performance.now() - arrivedAt) / glideMs);
  const followed = ants.find(([id]) => id === following);
  const tile = ((followed ? ZOOM : 1) * Math.min(width, height)) / ROOM_SIZE;
  const [left, top] = [width, height].map((space, axis) => {
    const spare = space - tile * ROOM_SIZE;
    if (!followed || spare >= 0) return (spare + tile) / 2;
    return Math.min(0, Math.max(spare, space / 2 - tile * (placeOf(followed, glided)[axis] + 0.5))) + tile / 2;
  });
  pen.transform(tile, 0, 0, tile, left, top);
  const ground = grounds.get(room);
  if (ground) pen.drawImage(ground, -0.5, -0.5);

  /** @type {(x: number, y: number, look: Look, paint?: 'fill' | 'stroke') => void} */
  const blot = (x, y, [colour, size, roundness], paint = 'fill') => {
    pen.beginPath();
    pen.roundRect(x - size / 2, y - size / 2, size, size, size * roundness);
    Object.assign(pen, { fillStyle: colour, strokeStyle: colour, lineWidth: 1.5 / tile })[paint]();
  };
  for (const [[x, y], weight] of trails) blot(x, y, [`rgb(255 190 80 / ${Math.min(0.35, 0.06 + weight)})`, 1, 0.3]);
  const layer = (/** @type {string} */ kind) => KINDS.indexOf(keyed(kind));
  for (const [kind, tiles] of things?.toSorted((a, b) => layer(a[0]) - layer(b[0])) ?? []) {
    for (const [x, y] of tiles) blot(x, y, THINGS[keyed(kind)]);
  }
  for (const [, [x, y]] of nukes.filter(([target]) => target === room)) {
    blot(x, y, [`${TROUBLE_COLOUR}40`, BLAST_WIDTH, 0]);
    blot(x, y, [TROUBLE_COLOUR, BLAST_WIDTH, 0], 'stroke');
  }

  const places = ants.map(ant => placeOf(ant, glided));
  drawn = ants.map(([id], at) => [id, left + tile * places[at][0], top + tile * places[at][1]]);
  const pointed = mouse && antAt(mouse);
  ants.forEach(([id, kind, , laden], at) => {
    const [[x, y], colour] = [places[at], antColour(kind)];
    if (id === pointed || kind === 'hostile') blot(x, y, [`${colour}50`, 2.4, 0.5]);
    blot(x, y, ['#000', 1.35, 0.5]);
    blot(x, y, [colour, 1.05, 0.5]);
    if (laden) blot(x, y, ['#3a2e00', 0.4, 0.5]);
  });
  if (followed) {
    const [x, y] = placeOf(followed, glided);
    blot(x, y, ['#fff', 2, 0.5], 'stroke');
  }
  byId('floor').classList.toggle('pointing', Boolean(pointed));
  byId('tip').hidden = !pointed || pointed === following;
  say('tip', pointed ? minds[pointed] ?? pointed : '');
  if (glided < 1) redraw();
}

/** @type {(point: NonNullable<typeof mouse>) => string | undefined} */
function antAt({ offsetX, offsetY }) {
  const distance = (/** @type {typeof drawn[0]} */ [, x, y]) => Math.hypot(x - offsetX, y - offsetY);
  return drawn.filter(ant => distance(ant) < REACH_PIXELS).sort((a, b) => distance(a) - distance(b))[0]?.[0];
}

for (const type of ['pointermove', 'pointerleave']) {
  byId('floor').addEventListener(type, (/** @type {PointerEvent} */ event) => {
    mouse = type === 'pointermove' && event.pointerType === 'mouse' ? { offsetX: event.offsetX, offsetY: event.offsetY } : undefined;
    redraw();
  });
}
byId('floor').addEventListener('click', (/** @type {MouseEvent} */ event) => {
  const creep = antAt(event) ?? null;
  if (creep !== following) wish({ wish: 'room', room: shown?.room, creep });
});
