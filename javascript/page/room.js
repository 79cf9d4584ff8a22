// One room: its ground, trails and buildings, and its ants gliding from one frame's tile to the next.
import { byId, element, fill, freshPen, say } from './dom.js';
import { ROOM_SIZE, grounds } from './frame.js';

/** @typedef {import('./frame.js').Frame} Frame */
/** @typedef {import('./frame.js').Ant} Ant */

/** @type {Record<string, string>} */
const ANT_COLOURS = {
  miner: '#ffd54f', hauler: '#64b5f6', brood: '#f8bbd0', builder: '#d7a98c', upgrader: '#81c784', scout: '#4dd0e1',
  reserver: '#b39ddb', soldier: '#ffffff', raider: '#ffab40', hostile: '#ff2d2d', ally: '#00e5a0',
};
const OTHER_ANT = '#b0bec5';
/**
 * Each kind's colour, width in tiles and roundness, in the order of drawing.
 * @type {Record<string, [string, number, number]>}
 */
const THINGS = {
  road: ['#5c574f', 0.55, 0.5], rampart: ['#4caf5050', 1, 0.1], constructedWall: ['#000', 1, 0.1], container: ['#8d8574', 0.8, 0.1],
  site: ['#ffffff38', 0.7, 0.1], extension: ['#a8964f', 0.7, 0.25], source: ['#ffee58', 1.1, 0.25], mineral: ['#80deea', 1.1, 0.25],
  controller: ['#9575cd', 1.4, 0.25], tower: ['#90a4ae', 1.1, 0.25], storage: ['#c9b458', 1.3, 0.1], spawn: ['#e9e4da', 1.4, 0.25],
  other: ['#78909c', 0.9, 0.15], nuke: ['#ff2d2d55', 5, 0.5],
};
const KINDS = Object.keys(THINGS);
const LONGEST_GLIDE_MS = 600;
/** An ant that has moved farther than this between two frames is not shown in between. */
const LONGEST_GLIDE_TILES = 4;

/** @type {Frame | undefined} */
let shown;
/** @type {Map<string, Ant>} */
let before = new Map();
let [arrivedAt, glideMs, animation] = [0, 0, 0];
/**
 * The pointer, in the canvas's pixels.
 * @type {number[] | undefined}
 */
let pointer;

/** @param {Frame} frame */
export function showRoom(frame) {
  if (frame.tick !== shown?.tick) {
    before = new Map(shown?.room === frame.room ? shown.ants.map(ant => [ant[0], ant]) : []);
    [glideMs, arrivedAt] = [Math.min(performance.now() - arrivedAt, LONGEST_GLIDE_MS), performance.now()];
  }
  shown = frame;
  const { things, level, ants } = frame;
  say('room-note', things ? `${level ? `Level ${level}. ` : ''}Point at an ant to ask it why.` : 'Out of sight.');
  const kinds = ants.map(([, kind]) => kind).sort();
  const count = (/** @type {string} */ kind) => `${kinds.filter(other => other === kind).length} ${kind}`;
  fill('castes', kinds, () => [...new Set(kinds)].map(kind => element('span', count(kind), ANT_COLOURS[kind] ?? OTHER_ANT)));
  redraw();
}

function redraw() {
  cancelAnimationFrame(animation);
  animation = requestAnimationFrame(() => shown && draw(shown));
}

/** @param {Frame} frame */
function draw({ room, things, trails, ants, minds }) {
  const { pen, width, height } = freshPen(byId('floor'));
  const tile = Math.min(width, height) / ROOM_SIZE;
  const [left, top] = [width, height].map(space => (space - tile * (ROOM_SIZE - 1)) / 2);
  pen.transform(tile, 0, 0, tile, left, top);
  const ground = grounds.get(room);
  if (ground) pen.drawImage(ground, -0.5, -0.5);

  /** @type {(x: number, y: number, look: [string, number, number]) => void} */
  const blot = (x, y, [colour, size, roundness]) => {
    pen.beginPath();
    pen.roundRect(x - size / 2, y - size / 2, size, size, size * roundness);
    pen.fillStyle = colour;
    pen.fill();
  };
  for (const [[x, y], weight] of trails) blot(x, y, [`rgb(255 190 80 / ${Math.min(0.35, 0.06 + weight)})`, 1, 0.3]);
  const layer = (/** @type {string} */ kind) => KINDS.indexOf(kind in THINGS ? kind : 'other');
  for (const [kind, tiles] of things?.toSorted((a, b) => layer(a[0]) - layer(b[0])) ?? []) {
    for (const [x, y] of tiles) blot(x, y, THINGS[kind] ?? THINGS.other);
  }

  const glided = Math.min(1, (performance.now() - arrivedAt) / glideMs);
  const pointed = pointer && nearest(ants, (pointer[0] - left) / tile, (pointer[1] - top) / tile);
  for (const ant of ants) {
    const [id, kind, to, laden] = ant;
    const from = before.get(id)?.[2] ?? to;
    const share = Math.hypot(to[0] - from[0], to[1] - from[1]) > LONGEST_GLIDE_TILES ? 1 : glided;
    const [x, y] = from.map((start, axis) => start + (to[axis] - start) * share);
    const colour = ANT_COLOURS[kind] ?? OTHER_ANT;
    if (ant === pointed || kind === 'hostile') blot(x, y, [`${colour}50`, 2.4, 0.5]);
    blot(x, y, ['#000', 1.35, 0.5]);
    blot(x, y, [colour, 1.05, 0.5]);
    if (laden) blot(x, y, ['#3a2e00', 0.4, 0.5]);
  }
  byId('tip').hidden = !pointed;
  say('tip', pointed ? minds[pointed[0]] ?? pointed[0] : '');
  if (glided < 1) redraw();
}

/** @type {(ants: Ant[], x: number, y: number) => Ant | undefined} */
function nearest(ants, x, y) {
  const distance = (/** @type {Ant} */ [, , at]) => Math.hypot(at[0] - x, at[1] - y);
  return ants.filter(ant => distance(ant) < 2).sort((a, b) => distance(a) - distance(b))[0];
}

for (const type of ['pointermove', 'pointerdown', 'pointerleave']) {
  byId('floor').addEventListener(type, (/** @type {PointerEvent} */ event) => {
    pointer = type === 'pointerleave' ? undefined : [event.offsetX, event.offsetY];
    redraw();
  });
}
