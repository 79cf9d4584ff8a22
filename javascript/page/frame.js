// The shape of the bot's frames, and what the page keeps of them.

/** @typedef {{ name: string, colour: string, decay: number, diffusion: number, spreads: boolean, enter: number | null }} Signal */
/**
 * @typedef {object} Swarm
 * @property {number[]} scents from 0 to 100, in the order of the signals
 * @property {number} danger
 * @property {string} posture
 * @property {boolean} owned
 * @property {string} [trouble] a word or two, for a nest that has any
 * @property {[signal: number, side: number, amount: number][]} inflow
 */
/** @typedef {[x: number, y: number]} Tile */
/** @typedef {[id: string, kind: string, at: Tile, laden: boolean]} Ant */
/** @typedef {{ kind: string, room: string, stage: string, crew: string, posts: string[], cost: number, gain: number }} Mission */
/** @typedef {[tick: number, posture: string, scents: number[]]} Sample */
/**
 * @typedef {object} Frame
 * @property {number} tick
 * @property {{ used: number, limit: number, bucket: number }} cpu
 * @property {Signal[]} signals
 * @property {Record<string, Swarm>} rooms
 * @property {[room: string, terrain: string | null] | null} elsewhere another room in each frame
 * @property {string} room the one that the rest is about
 * @property {string | null} terrain
 * @property {string[]} why
 * @property {Sample[]} history
 * @property {number | null} level
 * @property {[kind: string, tiles: Tile[]][] | null} things if the room is in sight
 * @property {[at: Tile, weight: number][]} trails
 * @property {Ant[]} ants
 * @property {Record<string, string>} minds what each ant is doing, by its id
 * @property {{ id: string, why: string } | null} followed the creep that the page asked for, while it is in sight
 * @property {[room: string, at: Tile, landsAt: number][]} nukes
 * @property {string | null} trouble why the colony can lay no more ants
 * @property {Mission[]} missions
 * @property {[number: number, room: string, what: string, progress: string][]} orders those that stand
 * @property {{ ants: Record<string, number> } | null} ledger with a key for each other flow, in energy a tick
 * @property {string} config the changed settings, as TOML
 */

/** @type {Record<string, string>} */
export const POSTURE_COLOURS = {
  eco: '#81c784', expand: '#4dd0e1', defensive: '#ffb74d', war: '#ff7043', siege: '#ea80fc', evacuate: '#bdbdbd', nukePrep: '#c6ff00',
};
export const TROUBLE_COLOUR = '#ff5252';
/** @type {Record<string, string>} */
const ANT_COLOURS = {
  miner: '#ffd54f', hauler: '#64b5f6', brood: '#f8bbd0', builder: '#d7a98c', upgrader: '#81c784', scout: '#4dd0e1',
  reserver: '#b39ddb', soldier: '#ffffff', raider: '#ffab40', hostile: '#ff2d2d', ally: '#00e5a0',
};
/** Plain, swamp and wall. */
const GROUND_COLOURS = [[52, 48, 43, 255], [44, 56, 38, 255], [16, 15, 14, 255]];
export const ROOM_SIZE = 50;

/** @type {(kind: string) => string} */
export const antColour = kind => ANT_COLOURS[kind] ?? '#b0bec5';
/** @type {(swarm: { posture: string, trouble?: string }) => string} */
export const nestColour = ({ posture, trouble }) => (trouble ? TROUBLE_COLOUR : POSTURE_COLOURS[posture]);
/** @type {(frame: Frame) => string[]} */
export const roomsOfMissions = ({ missions }) => missions.flatMap(({ room, posts }) => [room, ...posts]);

/**
 * Each room's terrain, a pixel for each tile.
 * @type {Map<string, OffscreenCanvas>}
 */
export const grounds = new Map();

/** @param {Frame} frame */
export function keepTerrain(frame) {
  for (const [room, digits] of [[frame.room, frame.terrain], frame.elsewhere ?? []]) {
    if (!room || !digits || grounds.has(room)) continue;
    const tiles = [...digits].map(Number).flatMap(pair => [Math.floor(pair / 3), pair % 3]);
    const pixels = Uint8ClampedArray.from(tiles.flatMap(tile => GROUND_COLOURS[tile]));
    const picture = new OffscreenCanvas(ROOM_SIZE, ROOM_SIZE);
    picture.getContext('2d')?.putImageData(new ImageData(pixels, ROOM_SIZE), 0, 0);
    grounds.set(room, picture);
  }
}
