// What the page has seen of every room, so that the charts lose nothing when another is watched.

/** @typedef {import('./frame.js').Sample} Sample */

const TICKS_KEPT = 3000;
const TICKS_PER_SAMPLE = 5;

/**
 * The last point of each span of ticks, in a ring.
 * @template {[number, ...unknown[]]} Point
 */
class Series {
  /** @type {Point[]} */
  points = [];

  /** @param {Point} point */
  add(point) {
    const at = Math.floor((point[0] % TICKS_KEPT) / TICKS_PER_SAMPLE);
    if (!(this.points[at]?.[0] > point[0])) this.points[at] = point;
  }

  /** Oldest first. */
  recent() { return this.points.filter(([tick]) => isRecent(tick)).sort((a, b) => a[0] - b[0]); }
}

/** @type {Map<string, Series<Sample>>} */
const scents = new Map();
/** @type {Series<[tick: number, used: number]>} */
let cpu = new Series();
/** @type {Map<string, Set<number>>} */
const landings = new Map();
let [now, signalNames] = [0, ''];

/** @param {number} tick */
const isRecent = tick => tick > now - TICKS_KEPT && tick <= now;

/** @param {import('./frame.js').Frame} frame */
export function remember({ tick, room: watched, rooms, signals, history, nukes, cpu: { used } }) {
  const [anotherGame, names] = [tick < now, signals.map(({ name }) => name).join()];
  if (anotherGame) {
    cpu = new Series();
    landings.clear();
  }
  if (anotherGame || names !== signalNames) scents.clear();
  [now, signalNames] = [tick, names];

  cpu.add([tick, used]);
  for (const room of [watched, ...Object.keys(rooms)]) scents.set(room, scents.get(room) ?? new Series());
  for (const [room, series] of scents) series.add([tick, rooms[room]?.posture ?? 'eco', rooms[room]?.scents ?? []]);
  // The bot's own history fills what the page has not seen.
  for (const sample of history) scents.get(watched)?.add(sample);
  for (const [room, , landsAt] of nukes) landings.set(room, new Set(landings.get(room)).add(landsAt));
}

/** @param {string} room */
export const pastOf = room => ({
  samples: scents.get(room)?.recent() ?? [], cpu: cpu.recent(), landings: [...landings.get(room) ?? []].filter(isRecent),
});
