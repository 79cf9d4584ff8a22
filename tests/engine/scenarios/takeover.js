'use strict';
// The first deploy onto a played account: a hand-built level-7 base inside a wall, with stock, a tempting bid, creeps
// and a site. Nothing is lost and all is put to work, until the player permits a sale and a rebuild.
const _ = require('lodash');
const { finishSites, fund, owned, setLevel } = require('engine/stage');
const { alive, hurry, script, until } = require('./fortress');
const { did, openMarket } = require('./works');

const RADIUS = 8;
const energy = (amount, capacity = amount) => ({ store: { energy: amount }, storeCapacityResource: { energy: capacity } });
const link = () => ({ ...energy(0, 800), cooldown: 0 });
const BUILDINGS = [
  ['storage', 1, () => ({ store: { energy: 200_000, machine: 40, Z: 3000, K: 3000, U: 3000, L: 3000, H: 3000, O: 3000, X: 3000 }, storeCapacity: 1e6 })],
  ['terminal', 1, () => ({ store: { energy: 20_000 }, storeCapacity: 3e5 })],
  ['link', 1, link],
  ['tower', 3, () => energy(1000)],
  ['lab', 6, () => ({ ...energy(0, 2000), storeCapacity: 5000, cooldown: 0 })],
  ['extension', 50, () => energy(100)],
];
const range = (a, b) => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));

function build(world, player) {
  const [spawn] = owned(world, player, 'spawn');
  const { home: room, id: user } = player;
  const marks = world.objects.select({ room });
  const floor = _.range(2500).map(i => ({ x: i % 50, y: Math.floor(i / 50) }))
    .filter(({ x, y }) => Math.min(x, y, 49 - x, 49 - y) > 1 && !world.isWall(room, x, y));
  const add = (type, tile, rest) => world.objects.add({ type, room, ...tile, hits: 1000, hitsMax: 1000, ...rest });
  const creep = (tile, parts, name) => Object.assign(world.addCreep({ user, room, ...tile, parts }), { name });
  const mines = marks.filter(({ type }) => type === 'source').map((source, index) => {
    Object.assign(source, { energy: 3000, energyCapacity: 3000 });
    const seat = floor.find(tile => range(tile, source) === 1);
    const miner = creep(seat, [...Array(6).fill('work'), 'carry', 'move'], `Harvester${index}`);
    miner.storeCapacity = 50;
    return { miner, link: add('link', floor.find(tile => range(tile, seat) === 1 && range(tile, source) === 2), { user, ...link() }) };
  });
  const clear = tile => [...marks, ...mines.map(mine => mine.link)].every(it => range(it, tile) > 1);
  const tiles = _.sortBy(floor.filter(clear), tile => range(tile, spawn));
  const lots = tiles.filter(tile => (tile.x + tile.y + spawn.x + spawn.y) % 2 === 0);
  const buildings = BUILDINGS.flatMap(([type, count, rest]) => lots.splice(0, count).map(tile => add(type, tile, { user, ...rest() })));
  const line = tiles.filter(tile => range(tile, spawn) === RADIUS).map(tile => ((tile.x + tile.y) % 4
    ? add('constructedWall', tile, { hits: 5e7, hitsMax: 3e8 })
    : add('rampart', tile, { user, hits: 5e7, hitsMax: 1e8, nextDecayTime: world.time + 100 })));
  const site = add('constructionSite', { x: 25, y: 25 }, { user, room: 'W5N0', structureType: 'road', progress: 0, progressTotal: 300 });
  const idlers = [[['claim', 'move'], `reserver_${room}_1234`], [['heal:XLHO2', 'move'], 'Nurse']]
    .map(([parts, name], index) => creep({ x: spawn.x + index, y: spawn.y + 1 }, parts, name));
  setLevel(world, world.controller(room), 7);
  world.controller(room).safeMode = null;
  const links = mines.map(mine => mine.link);
  return { buildings: [...buildings, ...links], line, links, others: [site, ...idlers, ...mines.map(({ miner }) => miner)] };
}

module.exports = script(async function* ({ world, player, checks, figures }) {
  const { buildings, line, links, others } = build(world, player);
  const weak = Object.assign(line.find(({ type }) => type === 'constructedWall'), { hits: 500 });
  openMarket(world, 'W10N0', [['buy', 'machine', 1000]], { machine: 1000, energy: 1 });
  const sold = () => world.collections.transactions.select({ sender: player.id }).length > 0;
  const harvested = () => player.totals.energyHarvested ?? 0;
  const everything = [...buildings, ...line, ...others];
  const watch = () => {
    checks.labsReact ||= did(owned(world, player, 'lab'), 'runReaction');
    checks.linksSend ||= did(links, 'transferEnergy');
  };
  yield* until(300, watch);
  figures.harvestPerTick = harvested() / 300;
  checks.incomeIsKept = figures.harvestPerTick >= 18;
  checks.nothingIsLost = alive(world, everything).length === everything.length;
  world.resetGlobal(player);
  /** As `until`, but eggs hatch and sites are finished at once. */
  async function* hasten(ticks, done) {
    for (let tick = 0; tick < ticks && !done(); tick++, yield) {
      await finishSites(world, player);
      fund(world, player, 200_000);
      hurry(world, player);
      watch();
    }
  }
  const gone = () => buildings.length - alive(world, buildings).length;
  yield* hasten(300, () => checks.labsReact && weak.hits > 500);
  checks.nothingIsMoved = gone() === 0;
  checks.nothingIsSold = !sold();
  checks.theWallIsMended = weak.hits > 500;
  world.type(player, `ants.why("${player.home}")`);
  yield;
  figures.why = (player.last.console?.results ?? []).join().match(/A fresh plan[^\n]*/)?.[0];
  checks.aFreshPlanIsOffered = /would move .*extensions.*ants.rebuild/.test(figures.why);

  world.type(player, `ants.rebuild("${player.home}"); ants.tune("market.sellInherited", true)`);
  yield* until(3);
  world.resetGlobal(player);
  yield* hasten(200, gone);
  yield* until(10);
  checks.onePieceComesDownAndTheNextWaits = gone() === 1;
  yield* hasten(150, () => gone() >= 4 && sold());
  checks.theRebuildGoesOn = gone() >= 4;
  checks.theWallStands = alive(world, line).length === line.length;
  checks.theWordAllowsASale = sold();
});
