'use strict';
// Every order is given, in the console or with VIA=flag as flags, and carried out through a reset every 150 ticks.
const { owned } = require('engine/stage');
const { alive, annex, ants, hasten, inRoom, raise, script, until } = require('./fortress');
const { openMarket } = require('./works');

const [OTHER, MINED, UNMINED, AVOIDED, GUARDED, CLAIMED] = ['W7N4', 'W7N1', 'W7N3', 'W9N3', 'W8N4', 'W8N2'];

module.exports = script(async function* ({ world, player, checks, figures }) {
  const { home } = player;
  annex(world, player, OTHER);
  player.user.money = 1e6 * 1000;
  openMarket(world, 'W10N0', [['buy', 'K', 6], ['buy', 'K', 4], ['sell', 'Z', 11], ['sell', 'Z', 30]], {});
  yield* raise(world, player, { [home]: 6, [OTHER]: 6 }, { energy: 100_000, ramparts: 2_000_000 });
  const flags = () => world.collections['rooms.flags'].select({ user: player.id });
  const plant = (name, room, { x, y } = { x: 25, y: 25 }) => {
    const doc = flags().find(it => it.room === room) ?? world.collections['rooms.flags'].add({ user: player.id, room, data: '' });
    doc.data = [doc.data, `${name}~1~1~${x}~${y}`].filter(Boolean).join('|');
  };
  const hasFlag = name => flags().some(({ data }) => data.split('|').some(it => it.startsWith(`${name}~`)));
  const give = (typed, ...flag) => (process.env.VIA === 'flag' ? plant(...flag) : world.type(player, `ants.${typed}`));
  const one = (type, room = home) => inRoom(world, player, room, type)[0];
  const moved = (query, resourceType) =>
    world.collections.transactions.select({ ...query, resourceType }).reduce((sum, { amount }) => sum + amount, 0);
  const stock = resource => owned(world, player, { $in: ['storage', 'terminal'] }).reduce((sum, it) => sum + (it.store[resource] ?? 0), 0);
  const harvests = room => inRoom(world, player, room, 'creep').some(({ actionLog }) => actionLog?.harvest);
  function* listed() {
    world.type(player, 'ants.orders()');
    yield;
    return player.last.console.results.join();
  }
  function* play(ticks, goals, each) {
    const open = new Set(Object.keys(goals));
    yield* hasten(world, player, ticks, () => {
      if (world.time % 150 === 0) world.resetGlobal(player);
      each?.();
      for (const name of open) if (goals[name]()) figures[name] = open.delete(name) && world.time;
      return open.size === 0;
    });
    for (const name in goals) checks[name] = !open.has(name);
  }

  Object.assign(one('storage').store, { K: 6000, silicon: 9000 });
  const spot = room => ({ room, ...world.openSpot(room) });
  const wall = world.objects.add({ type: 'constructedWall', ...spot(MINED), hits: 20_000, hitsMax: 3e8 });
  const box = { type: 'container', hits: 250_000, hitsMax: 250_000, storeCapacity: 2000, nextDecayTime: 1e9 };
  world.objects.add({ ...box, ...spot(GUARDED), store: { mist: 700 } });
  plant('rally point', home);
  plant('mine north', home);
  give('keep("K", 4000)', 'keep K 4000', home);
  give('sell("k", "3k", 5)', 'Sell k 3k 5', home);
  give('buy("Z", 1000, 12)', 'buy:Z:1000:12', home);
  give(`send("${OTHER}", "silicon", 7000)`, 'send silicon 7000', OTHER);
  give(`walls("${home}", 2100000)`, 'walls 2.1M', home);
  give(`mine("${MINED}", true)`, 'mine', MINED);
  give(`mine("${UNMINED}", false)`, 'mine false', UNMINED);
  give(`avoid("${AVOIDED}")`, 'avoid#1', AVOIDED);
  give(`guard("${GUARDED}")`, 'guard', GUARDED);
  give(`loot("${GUARDED}")`, 'loot', GUARDED);
  give(`dismantle("${MINED}", ${wall.x}, ${wall.y})`, 'dismantle', MINED, wall);
  give(`claim("${CLAIMED}")`, 'claim', CLAIMED);
  const obeyedFrom = world.time + 150;
  [checks.avoids, checks.neverMines] = [true, true];
  yield* play(2500, {
    sells: () => moved({ sender: player.id, to: 'W10N0' }, 'K') === 2000,
    buys: () => moved({ recipient: player.id, from: 'W10N0' }, 'Z') === 1000,
    sends: () => moved({ to: OTHER }, 'silicon') === 7000,
    raisesWalls: () => inRoom(world, player, home, 'rampart').some(({ hits }) => hits > 2_005_000),
    mines: () => harvests(MINED),
    guards: () => ants(world, player, 'soldier').some(({ room }) => room === GUARDED),
    loots: () => stock('mist') === 700,
    dismantles: () => alive(world, [wall]).length === 0,
    claims: () => world.controller(CLAIMED).user === player.id,
  }, () => {
    if (world.time < obeyedFrom) return;
    checks.avoids &&= inRoom(world, player, AVOIDED, 'creep').length === 0;
    checks.neverMines &&= !harvests(UNMINED);
  });
  yield* until(60);
  figures.orders = yield* listed();
  checks.keeps = moved({ sender: player.id, to: 'W10N0' }, 'K') === 2000 && /sell 3000 K.*blocked, since you have ordered the rest kept/.test(figures.orders);
  checks.nothingTwice = moved({ to: OTHER }, 'silicon') === 7000 && moved({ from: 'W10N0' }, 'Z') === 1000;
  checks.flagsAreTidied = hasFlag('rally point') && hasFlag('mine north') && !hasFlag('claim');

  if (process.env.VIA === 'flag') flags().find(({ room }) => room === GUARDED).data = '';
  else world.type(player, 'ants.cancel("guard")');
  give(`abandon("${OTHER}")`, 'abandon', OTHER);
  yield* until(12);
  const list = yield* listed();
  checks.cancels = /guard \w+ +withdrawn/.test(list);
  checks.asksFirst = !list.includes(`abandon ${OTHER}`);
  const before = stock('silicon');
  Object.assign(one('storage', OTHER).store, { energy: 10_000 });
  give(`abandon("${OTHER}", "confirm")`, 'abandon confirm', OTHER);
  yield* play(1500, { abandons: () => world.controller(OTHER).user !== player.id });
  figures.last = yield* listed();
  checks.isEmptiedFirst = (one('terminal', OTHER)?.store.silicon ?? 0) + (one('storage', OTHER)?.store.silicon ?? 0) === 0 && before > 0;
});
