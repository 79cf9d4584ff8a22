'use strict';
// Stages level-8 nests with every planned structure, for the scenarios about industry.
const { owned, finishSites, setLevel, fund } = require('engine/stage');

const WORKS = { lab: 10, link: 5, terminal: 1, storage: 1, factory: 1, powerSpawn: 1, extractor: 1, extension: 60 };

const touches = a => b => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) <= 1;

/** Eggs hatch at once, so that no scenario waits for them. */
function hatch(world, player) {
  for (const { spawning } of owned(world, player, 'spawn')) if (spawning) spawning.spawnTime = world.time;
}

/** Orders from the server's own trader, each `[type, resource, price]`, and a week of `usual` prices. */
function openMarket(world, room, offers, usual) {
  world.objects.add({ type: 'terminal', room, x: 25, y: 25, store: {} });
  for (const [type, resourceType, price] of offers) {
    const amounts = { amount: 1e6, remainingAmount: 1e6, totalAmount: 1e6 };
    world.collections['market.orders'].add({ active: true, type, resourceType, price: price * 1000, roomName: room, ...amounts });
  }
  for (const [resourceType, avgPrice] of Object.entries(usual)) {
    for (let day = 1; day <= 7; day++) {
      world.collections['market.stats'].add({ resourceType, avgPrice, date: `2020-01-0${day}`, volume: 1e5 });
    }
  }
}

/**
 * Builds the nests, then calls `ready` once and `tick` on each later tick, with the ticks since.
 * Each gets `{ world, player, one, all }`, where `one` and `all` find the player's objects by type and room.
 */
function scenario({ others = [], setup, ready, tick, result }) {
  let readyAt, stage;
  return {
    setup(world, player) {
      const all = (type, room = player.home) => owned(world, player, type).filter(object => object.room === room);
      stage = { world, player, all, one: (type, room) => all(type, room)[0] };
      for (const room of [player.home, ...others]) {
        setLevel(world, Object.assign(world.controller(room), { user: player.id }), 8);
        world.driver.activateRoom(room);
      }
      setup?.(stage);
    },
    async tick(world, elapsed, player) {
      hatch(world, player);
      if (readyAt) return tick(stage, elapsed - readyAt);
      await finishSites(world, player);
      fund(world, player, 150_000);
      const stands = room => Object.entries(WORKS).every(([type, count]) => stage.all(type, room).length >= count);
      const containers = room => world.objects.select({ room, type: 'container' });
      const built = room => stands(room) && containers(room).some(touches(stage.one('extractor', room)));
      if (![player.home, ...others].every(built) || stage.all('constructionSite').length > 0) return undefined;
      readyAt = elapsed;
      await ready(stage);
      // What was staged is then sensed at once.
      return world.resetGlobal(player);
    },
    result: () => (readyAt ? { readyAt, ...result(stage) } : { passed: false, unbuilt: true }),
  };
}

/** Play goes on this long after the last goal is met. A goal that has not held for half of it is lost. */
const AFTERMATH_TICKS = 100;

/**
 * A scenario whose `checks` must each come true and still hold at the end, and whose `nevers` must not on any tick.
 * `events` names the checks that are of a moment, and need be true only once.
 */
function goals({ checks, events = [], nevers = {}, tick, ...rest }) {
  const [met, heldAt, broken] = [{}, {}, {}];
  let now = 0;
  const names = Object.keys(checks);
  const unmet = () => names.filter(name => !met[name]);
  const lost = () => names.filter(name => !events.includes(name) && now - heldAt[name] > AFTERMATH_TICKS / 2);
  const ended = () => unmet().length === 0 && now >= Math.max(...Object.values(met)) + AFTERMATH_TICKS;
  return scenario({
    ...rest,
    tick(stage, since) {
      now = since;
      tick?.(stage, since, met);
      for (const name of names) if (checks[name](stage, since, met)) [met[name], heldAt[name]] = [met[name] ?? since, since];
      for (const name in nevers) if (nevers[name](stage, since, met)) broken[name] ??= since;
      return ended() ? 'stop' : undefined;
    },
    result: () => ({ passed: ended() && lost().length + Object.keys(broken).length === 0, met, unmet: unmet(), lost: lost(), broken }),
  });
}

const ants = ({ all }, caste) => all('creep').filter(({ name }) => name.startsWith(caste));
const did = (objects, action) => objects.some(({ actionLog }) => actionLog?.[action]);
/** Whether the last console command's answer holds all these words. */
const said = ({ player }, ...words) => words.every(word => (player.last.console?.results ?? []).join().includes(word));

module.exports = { goals, openMarket, ants, did, said };
