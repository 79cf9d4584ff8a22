// The world as a heat map of one signal, with an arrow wherever it flows from room to room.
import { byId, freshPen, say, wish } from './dom.js';
import { POSTURE_COLOURS, grounds } from './frame.js';

/** North, east, south, west. */
const SIDES = [[0, -1], [1, 0], [0, 1], [-1, 0]];
/** A notched head, as the angle and distance of each corner. */
const ARROW = [[0, 1], [2.4, 1.1], [Math.PI, 0.3], [-2.4, 1.1]];
const FEWEST_ROOMS_ACROSS = 5;
/** Rooms farther than this from the watched one are left out, or all would be too small to read. */
const FARTHEST_ROOM = 7;
/** Smaller rooms have no space for their names. */
const NAMED_SIZE = 44;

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
 * Fits the rooms into the space, with their surroundings in what is left.
 * @type {(rooms: string[], width: number, height: number) => typeof cells}
 */
function layOut(rooms, width, height) {
  const [[west, east], [north, south]] = [0, 1]
    .map(axis => rooms.map(room => placeOf(room)[axis]))
    .map(places => [Math.min(...places), Math.max(...places)]);
  const fit = (/** @type {number} */ space, /** @type {number} */ span) => space / Math.max(span + 1, FEWEST_ROOMS_ACROSS);
  const size = Math.min(fit(width, east - west), fit(height, south - north));
  const [columns, rows] = [width, height].map(space => Math.floor(space / size + 0.001));
  const [firstX, firstY] = [Math.ceil((west + east - columns + 1) / 2), Math.ceil((north + south - rows + 1) / 2)];
  const [left, top] = [(width - columns * size) / 2, (height - rows * size) / 2];
  return Array.from({ length: columns * rows }, (_, at) => {
    const [column, row] = [at % columns, Math.floor(at / columns)];
    return { room: roomAt(firstX + column, firstY + row), left: left + column * size, top: top + row * size, size };
  });
}

/** @type {(frame: import('./frame.js').Frame, signal: number) => void} */
export function drawMap(frame, signal) {
  const { pen, width, height } = freshPen(byId('map'));
  const { name, colour } = frame.signals[signal];
  say('world-note', `${name}, from 0 to 100. Click a room to see it.`);
  const centre = placeOf(frame.room);
  const near = Object.keys(frame.rooms).filter(room => placeOf(room).every((at, axis) => Math.abs(at - centre[axis]) <= FARTHEST_ROOM));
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
    if (swarm?.owned) {
      Object.assign(pen, { strokeStyle: POSTURE_COLOURS[swarm.posture], lineWidth: 3 });
      pen.strokeRect(left + 3.5, top + 3.5, size - 7, size - 7);
    }
    if (room === frame.room) {
      Object.assign(pen, { strokeStyle: '#fff', lineWidth: 2 });
      pen.strokeRect(...box);
    }
    Object.assign(pen, { fillStyle: swarm ? '#fff' : '#7d776c', shadowColor: '#000', shadowBlur: 3, font: '10px system-ui' });
    if (size >= NAMED_SIZE) pen.fillText(room, left + size / 2, top + size * 0.22);
    pen.font = `600 ${Math.min(20, size * 0.34)}px system-ui`;
    if (scent >= 0.5) pen.fillText(scent.toFixed(0), left + size / 2, top + size * 0.54);
    pen.shadowBlur = 0;
  }
  for (const { room, left, top, size } of cells) {
    for (const [, side, amount] of frame.rooms[room]?.inflow.filter(([of]) => of === signal) ?? []) {
      const [dx, dy] = SIDES[side];
      arrow(pen, left + (size / 2) * (1 + dx), top + (size / 2) * (1 + dy), Math.atan2(-dy, -dx), size * Math.min(0.13, 0.07 + amount / 40));
    }
  }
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
