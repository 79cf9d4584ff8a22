// The world as a heat map of one signal, with an arrow wherever it flows from room to room.
import { byId, freshPen, say, wish } from './dom.js';
import { TROUBLE_COLOUR, grounds, nestColour, roomsOfMissions } from './frame.js';

/** North, east, south, west. */
const SIDES = [[0, -1], [1, 0], [0, 1], [-1, 0]];
/** A notched head, as the angle and distance of each corner. */
const ARROW = [[0, 1], [2.4, 1.1], [Math.PI, 0.3], [-2.4, 1.1]];
const FEWEST_ROOMS_ACROSS = 5;
/** Smaller rooms would have no space for their names, so the farthest are left out instead. */
const SMALLEST_SIZE = 38;
const NAME_HEIGHT = 14;
/** @type {Record<string, string>} */
const MEANINGS = { peril: ': energy lost to enemies', payoff: ': less came in than was forecast' };

/**
 * The rooms as they were last laid out.
 * @type {{ room: string, left: number, top: number, size: number }[]}
 */
let cells = [];

/** @param {string} room */
function placeOf(room) {
  const [, across, x, down, y] = /^([WE])(\d+)([NS])(\d+)$/.exec(room) ?? [];
  return [across === 'W' ? ~Number(x) : Number(x), down === 'N' ? ~Number(y) : Number(y)];
}

/** @type {(x: number, y: number) => string} */
const roomAt = (x, y) => `${x < 0 ? `W${~x}` : `E${x}`}${y < 0 ? `N${~y}` : `S${y}`}`;

/**
 * Fits the rooms into the space, with their surroundings in what is left. If not all fit, those around the first do.
 * @type {(rooms: string[], width: number, height: number) => typeof cells}
 */
function layOut(rooms, width, height) {
  const [[west, east], [north, south]] = [0, 1]
    .map(axis => rooms.map(room => placeOf(room)[axis]))
    .map(places => [Math.min(...places), Math.max(...places)]);
  const fit = (/** @type {number} */ space, /** @type {number} */ span) => space / Math.max(span + 1, FEWEST_ROOMS_ACROSS);
  const size = Math.max(SMALLEST_SIZE, Math.min(fit(width, east - west), fit(height, south - north)));
  const [columns, rows] = [width, height].map(space => Math.floor(space / size + 0.001));
  const [x, y] = placeOf(rooms[0]);
  const [firstX, firstY] = [firstShown(west, east, x, columns), firstShown(north, south, y, rows)];
  const [left, top] = [(width - columns * size) / 2, (height - rows * size) / 2];
  return Array.from({ length: columns * rows }, (_, at) => {
    const [column, row] = [at % columns, Math.floor(at / columns)];
    return { room: roomAt(firstX + column, firstY + row), left: left + column * size, top: top + row * size, size };
  });
}

/** @type {(low: number, high: number, watched: number, count: number) => number} */
function firstShown(low, high, watched, count) {
  if (high - low < count) return Math.ceil((low + high - count + 1) / 2);
  return Math.max(low, Math.min(high - count + 1, watched - Math.floor(count / 2)));
}

/** @type {(frame: import('./frame.js').Frame, signal: number) => void} */
export function drawMap(frame, signal) {
  const { pen, width, height } = freshPen(byId('map'));
  const { name, colour } = frame.signals[signal];
  say('world-note', `${name}${MEANINGS[name] ?? ', from 0 to 100'}`);
  const centre = placeOf(frame.room);
  const reach = [width, height].map(space => space / SMALLEST_SIZE);
  const worked = roomsOfMissions(frame);
  const near = [...Object.keys(frame.rooms), ...worked].filter(room => placeOf(room).every((at, axis) => Math.abs(at - centre[axis]) < reach[axis] - 1));
  cells = layOut([frame.room, ...near], width, height);
  for (const { room, left, top, size } of cells) {
    const [swarm, ground] = [frame.rooms[room], grounds.get(room)];
    const scent = swarm?.scents[signal] ?? 0;
    /** @type {[number, number, number, number]} */
    const box = [left + 1, top + 1, size - 2, size - 2];
    pen.fillStyle = '#171614';
    pen.fillRect(...box);
    pen.imageSmoothingEnabled = true;
    if (ground) pen.drawImage(ground, ...box);
    // The root lets a faint scent show.
    Object.assign(pen, { fillStyle: colour, globalAlpha: 0.8 * Math.sqrt(scent / 100) });
    pen.fillRect(...box);
    pen.globalAlpha = 1;
    // On a dark strip, a name can be read over any scent.
    pen.fillStyle = '#121110c0';
    pen.fillRect(left + 1, top + 1, size - 2, NAME_HEIGHT);
    if (swarm?.owned) {
      Object.assign(pen, { strokeStyle: nestColour(swarm), lineWidth: 3 });
      pen.strokeRect(left + 2.5, top + 2.5, size - 5, size - 5);
    }
    if (room === frame.room) {
      Object.assign(pen, { strokeStyle: '#fff', lineWidth: 1.5 });
      pen.strokeRect(left + 0.25, top + 0.25, size - 0.5, size - 0.5);
    }
    Object.assign(pen, { fillStyle: swarm ? '#fff' : '#8a8478', font: `${size < 48 ? 9 : 10}px system-ui` });
    pen.fillText(room, left + size / 2, top + 10, size - 8);
    Object.assign(pen, { shadowColor: '#000', shadowBlur: 3, font: `600 ${Math.min(20, size * 0.34)}px system-ui` });
    if (scent >= 0.5) pen.fillText(scent.toFixed(0), left + size / 2, top + (size + NAME_HEIGHT) / 2);
    pen.shadowBlur = 0;
    if (worked.includes(room) && !swarm?.owned) mark(pen, left + 8, top + size - 8, '#fff');
    if (frame.nukes.some(([target]) => target === room)) mark(pen, left + size - 8, top + size - 8, TROUBLE_COLOUR);
  }
  for (const { room, left, top, size } of cells) {
    for (const [, side, amount] of frame.rooms[room]?.inflow.filter(([of]) => of === signal) ?? []) {
      const [dx, dy] = SIDES[side];
      const [x, y] = [left + (size / 2) * (1 + dx), top + (size / 2) * (1 + dy) + (dx ? NAME_HEIGHT / 2 : -2)];
      arrow(pen, x, y, Math.atan2(-dy, -dx), size * Math.min(0.13, 0.09 + amount / 40));
    }
  }
}

/** @type {(pen: CanvasRenderingContext2D, x: number, y: number, colour: string) => void} */
function mark(pen, x, y, colour) {
  const diamond = new Path2D(`M${x} ${y - 4}l4 4-4 4-4-4z`);
  Object.assign(pen, { fillStyle: colour, strokeStyle: '#000', lineWidth: 2 });
  pen.stroke(diamond);
  pen.fill(diamond);
}

/** @type {(pen: CanvasRenderingContext2D, x: number, y: number, angle: number, size: number) => void} */
function arrow(pen, x, y, angle, size) {
  pen.beginPath();
  for (const [turn, reach] of ARROW) pen.lineTo(x + size * reach * Math.cos(angle + turn), y + size * reach * Math.sin(angle + turn));
  pen.fillStyle = '#fffd';
  pen.fill();
}

byId('map').addEventListener('click', (/** @type {MouseEvent} */ { offsetX: x, offsetY: y }) => {
  const cell = cells.find(({ left, top, size }) => x >= left && x < left + size && y >= top && y < top + size);
  if (cell) wish({ wish: 'room', room: cell.room });
});
