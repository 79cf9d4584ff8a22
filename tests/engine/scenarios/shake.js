'use strict';
// MISHAPS random mishaps in a row, chosen by the game's seed. After each, income must come back, or the watchdog must
// name a cause that is true of the world. What is named is then put right, as a player would; all else is left as it is.
const _ = require('lodash');
const { owned } = require('engine/stage');
const { inRoom, raise, script, until } = require('./fortress');

const { MISHAPS = '100', LEVEL = '4' } = process.env;
const LONGEST_TICKS = 3000;
/** The loads that were under way tell nothing of the harm. */
const SETTLING_TICKS = 30;
/** Income is back once this much has been both mined and brought home within so many ticks. */
const [INCOME, WINDOW_TICKS] = [750, 150];
/** The nest has this long to recover by itself before a stall that is named counts. */
const CHANCE_TICKS = 500;

const pick = list => list[Math.floor(Math.random() * list.length)];
const some = (list, share = pick([0.3, 0.7, 1])) => list.filter(() => Math.random() < share);
const range = (a, b) => (a.room === b.room ? Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) : Infinity);

module.exports = script(async function* ({ world, player, checks, figures }) {
  const room = player.home;
  yield* raise(world, player, { [room]: Number(LEVEL) }, { energy: 20_000, ramparts: 50_000 });
  const ours = (...types) => inRoom(world, player, room, { $in: types });
  const here = type => world.objects.select({ room, type });
  const drop = objects => objects.forEach(it => world.objects.drop(it));
  const spawn = _.omit(_.cloneDeep(ours('spawn')[0]), '_id', '$loki', 'meta');
  const fill = resource => () =>
    ours('storage').forEach(it => {
      it.store[resource] = (it.store[resource] ?? 0) + it.storeCapacity - _.sum(Object.values(it.store));
    });

  const mishaps = {
    structuresDestroyed() {
      const type = pick(['spawn', 'extension', 'tower', 'storage', 'container', 'road', 'link', 'rampart']);
      drop(some(here(type)));
      return type;
    },
    antsKilled() {
      const caste = pick(['', '', 'miner', 'hauler', 'brood']);
      drop(some(owned(world, player, 'creep').filter(({ name }) => name.startsWith(caste))));
      return caste;
    },
    wallsAdded() {
      const centre = pick([...here('source'), ...here('controller'), ...ours('spawn', 'storage'), pick(ours('creep'))].filter(Boolean));
      const radius = pick([1, 2, 4]);
      const taken = world.objects.select({ room }).filter(it => !['road', 'rampart', 'energy'].includes(it.type));
      const tiles = _.range(1, 49).flatMap(x => _.range(1, 49).map(y => ({ room, x, y })));
      const ring = tiles.filter(it => range(it, centre) === radius && !world.isWall(room, it.x, it.y));
      for (const tile of ring.filter(it => taken.every(other => range(it, other) > 0))) {
        world.objects.add({ type: 'constructedWall', ...tile, hits: 10_000, hitsMax: world.C.WALL_HITS_MAX });
      }
      return `${radius} from a ${centre.type}`;
    },
    storageFilledWithEnergy: fill('energy'),
    storageFilledWithOre: fill('H'),
    storesEmptied() {
      for (const it of [...ours('spawn', 'extension', 'tower', 'storage'), ...here('container')]) it.store = { energy: 0 };
    },
    reset() {
      if (Math.random() < 0.5) world.setMemory(player, '{}');
      world.resetGlobal(player);
    },
  };

  const causes = [
    {
      words: /has no spawn/,
      holds: () => ours('spawn').length === 0,
      mend: () => world.objects.add({ ..._.cloneDeep(spawn), spawning: null }),
    },
    {
      words: /walls or buildings shut it off|cut off from its nest|no way leads|no source can be reached|hemmed in/,
      holds: () => here('constructedWall').length > 0,
      mend: () => drop(here('constructedWall')),
    },
    {
      words: /storage is full/,
      holds: () => ours('storage').some(it => it.storeCapacity - _.sum(Object.values(it.store)) < 2000),
      mend: () => ours('storage').forEach(it => (it.store = { energy: 20_000 })),
    },
  ];
  const stalls = () =>
    Object.values(JSON.parse(world.memory(player)).formicary?.watchdog?.rooms[room] ?? {}).flatMap(it => it.stall ?? []);
  const books = () => {
    const feeders = here('container').filter(it => range(it, world.controller(room)) <= 3);
    const held = [...ours('spawn', 'extension', 'tower', 'storage', 'terminal'), ...feeders].map(it => it.store.energy ?? 0);
    const spent = ['energyControl', 'energyConstruction', 'energyCreeps'].map(name => player.totals[name] ?? 0);
    return { mined: player.totals.energyHarvested ?? 0, home: _.sum([...held, ...spent]) };
  };

  figures.mishaps = [];
  for (let number = 1; number <= Number(MISHAPS); number++) {
    const kind = pick(Object.keys(mishaps));
    const what = `${kind} ${mishaps[kind]() ?? ''}`.trim();
    yield* until(SETTLING_TICKS - 1);
    const past = [];
    let outcome;
    const ticks = yield* until(LONGEST_TICKS - SETTLING_TICKS, tick => {
      past.push(books());
      const [then, now] = [past.at(-WINDOW_TICKS) ?? past[0], past.at(-1)];
      if (Math.min(now.mined - then.mined, now.home - then.home) >= INCOME) outcome = 'income is back';
      for (const { words, holds, mend } of !outcome && tick >= CHANCE_TICKS && tick % 50 === 0 ? causes : []) {
        const stall = holds() && stalls().find(it => words.test(it));
        if (stall) {
          outcome = stall;
          mend();
        }
      }
      return outcome;
    });
    figures.mishaps.push(`${what}: ${outcome ? `${outcome}, after ${SETTLING_TICKS + ticks}` : `stuck; ${stalls()}`}`);
    checks.eachIsRecoveredFromOrNamed = outcome !== undefined;
    if (!outcome) return;
  }
});
