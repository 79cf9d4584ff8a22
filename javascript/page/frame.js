// The shape of the bot's frames, and what the page keeps of them.

/** @typedef {{ name: string, colour: string, decay: number, diffusion: number, spreads: boolean, enter: number | null }} Signal */
/**
 * @typedef {object} Swarm
 * @property {number[]} scents from 0 to 100, in the order of the signals
 * @property {number} danger
 * @property {string} posture
 * @property {boolean} owned
 * @property {[signal: number, side: number, amount: number][]} inflow
 */
/** @typedef {{ id: string, x: number, y: number, kind: string, laden: boolean, why: string }} Ant */
/** @typedef {[tick: number, posture: string, scents: number[]]} Sample */
/**
 * @typedef {object} Frame
 * @property {number} tick
 * @property {{ used: number, limit: number, bucket: number }} cpu
 * @property {Signal[]} signals
 * @property {Record<string, Swarm>} rooms
 * @property {Record<string, string>} terrain of a few rooms at a time
 * @property {string} room the one in detail
 * @property {string[]} why
 * @property {Sample[]} history
 * @property {{ level: number | null, things: [string, number, number][], ants: Ant[], trails: number[][] } | null} sight
 */

/** @type {Record<string, string>} */
export const POSTURE_COLOURS = {
  eco: '#81c784', expand: '#4dd0e1', defensive: '#ffb74d', war: '#ff7043', siege: '#ea80fc', evacuate: '#bdbdbd', nukePrep: '#c6ff00',
};
/** @type {Record<string, number[]>} */
const GROUND_COLOURS = { '.': [52, 48, 43, 255], '~': [44, 56, 38, 255], '#': [16, 15, 14, 255] };
export const ROOM_SIZE = 50;

/**
 * Each room's terrain, a pixel for each tile.
 * @type {Map<string, OffscreenCanvas>}
 */
export const grounds = new Map();

/** @param {Frame} frame */
export function keepTerrain({ terrain }) {
  for (const [room, tiles] of Object.entries(terrain)) {
    if (grounds.has(room)) continue;
    const pixels = Uint8ClampedArray.from([...tiles].flatMap(tile => GROUND_COLOURS[tile]));
    const picture = new OffscreenCanvas(ROOM_SIZE, ROOM_SIZE);
    picture.getContext('2d')?.putImageData(new ImageData(pixels, ROOM_SIZE), 0, 0);
    grounds.set(room, picture);
  }
}
