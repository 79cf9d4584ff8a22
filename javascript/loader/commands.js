'use strict';
// The globals that a player types in the game console. The wasm holds the commands; this only carries them there.

/** @typedef {(name: string, argumentsJson: string) => string} Ask */
/** @typedef {Record<string, unknown>} Figures */

/** Keys of a room's stats that are not signals. */
const NOT_SIGNALS = ['danger', 'posture', 'postureCode', 'dominant'];
const HOOKS = ['onHostileDetected', 'onStructureDestroyed', 'onNukeDetected', 'onRemoteSourceLost'];

/**
 * The game shows a command's result as HTML, and a result may quote another player's text.
 * @param {string} text
 */
const asHtml = text => text.replace(/&/g, '&amp;').replace(/</g, '&lt;').replace(/>/g, '&gt;');

/**
 * A room or creep stands for its name, and any other object of the game for its place. What JSON would turn into null
 * is spelled out, so that it is refused.
 * @param {unknown} value
 * @returns {unknown}
 */
function plain(value) {
  if (value instanceof Room || value instanceof Creep) return value.name;
  if (value instanceof RoomPosition) return { room: value.roomName, x: value.x, y: value.y };
  if (value instanceof RoomObject) return Object.assign({ structureType: value.structureType }, plain(value.pos));
  if (typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value))) return String(value);
  return value;
}

/**
 * The console prints any object as [object Object], unless it has a `toString`.
 * @template {object} T
 * @param {T} object
 * @param {() => string} text
 */
const printing = (object, text) => Object.defineProperty(object, 'toString', { value: text });

/**
 * Gives the answer as plain text.
 * @type {(ask: Ask, name: string, values: unknown[]) => string}
 */
function command(ask, name, values) {
  const given = [...values];
  while (given.length > 0 && given[given.length - 1] === undefined) given.pop();
  if (name === 'dismantle' && typeof given[0] === 'string') given[0] = Game.getObjectById(given[0].trim()) || given[0];
  let json;
  try {
    json = JSON.stringify(given.map(plain));
  } catch (error) {
    return `Nothing was done: the arguments are not plain data (${String(error).split('\n')[0]})`;
  }
  return ask(name, json);
}

/** @param {Ask} ask */
function install(ask) {
  /** @type {(name: string, values: unknown[]) => string} */
  const run = (name, values) => asHtml(command(ask, name, values));

  // Every name is passed on, so that a slip gets a suggestion. Without its brackets, a command explains itself.
  const ants = new Proxy({}, {
    get(_target, name) {
      if (name === Symbol.toPrimitive || name === 'toString') return () => run('help', []);
      if (typeof name === 'symbol' || name === 'toJSON' || name === 'then') return undefined;
      return printing((/** @type {unknown[]} */ ...values) => run(name, values), () => run('help', [name]));
    },
  });
  Object.assign(global, { ants, statsManager: statsManager(ask), pheromoneManager: pheromoneManager(run) });
}

/** @param {(name: string, values: unknown[]) => string} run */
function pheromoneManager(run) {
  /** @param {string} hook */
  const firing = hook => (/** @type {unknown} */ swarm, /** @type {unknown[]} */ ...details) => {
    const rooms = Memory.rooms || {};
    const room = Object.keys(rooms).find(name => rooms[name] && swarm && rooms[name].swarm === swarm);
    if (room === undefined) return `Nothing was done: ${hook} takes Memory.rooms[name].swarm itself, not a copy`;
    return run('fire', [room, hook, ...details]);
  };
  /** @param {Figures} pheromones */
  function getDominantPheromone(pheromones) {
    const signals = Object.keys(pheromones || {}).filter(name => !NOT_SIGNALS.includes(name));
    const above = signals.filter(name => Number(pheromones[name]) > 1);
    return above.sort((a, b) => Number(pheromones[b]) - Number(pheromones[a]))[0] || null;
  }
  return Object.assign({ getDominantPheromone }, ...HOOKS.map(hook => ({ [hook]: firing(hook) })));
}

/** @param {Ask} ask */
function statsManager(ask) {
  /** @type {Map<string, { tick: number, figures: Figures }>} */
  const recorded = new Map();
  /** @param {object} figures */
  const asJson = figures => printing(figures, () => JSON.stringify(figures));
  return {
    /**
     * The bot records every scented room by itself, so these figures stand for this tick, or while it has none.
     * @type {(room: string, pheromones: Figures, posture: unknown, dominant: unknown) => void}
     */
    recordPheromones(room, pheromones, posture, dominant) {
      // Figures that JSON cannot hold must fail here, if at all, and not in every later `getStats`.
      const json = JSON.stringify(Object.assign({}, pheromones, { posture, dominant }), (_key, value) =>
        (typeof value === 'bigint' ? Number(value) : value));
      const figures = JSON.parse(json);
      recorded.set(String(plain(room)).trim().toUpperCase(), { tick: Game.time, figures });
    },
    getStats() {
      const answer = ask('stats', '[]');
      const stats = answer.startsWith('{') ? JSON.parse(answer) : { problem: asHtml(answer), pheromones: {} };
      const { pheromones } = stats;
      for (const [room, { tick, figures }] of recorded) {
        if (tick === Game.time || !pheromones[room]) pheromones[room] = Object.assign({}, pheromones[room], figures);
      }
      [stats, pheromones, ...Object.values(pheromones)].forEach(asJson);
      return stats;
    },
  };
}

module.exports = { asHtml, command, install };
