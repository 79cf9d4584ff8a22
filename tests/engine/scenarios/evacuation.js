'use strict';
// A nest with no safe mode left is overrun: its goods and ants go to its neighbour.
const { owned, land } = require('engine/stage');
const { alive, annex, inRoom, raider, raise, script, swarm, until } = require('./fortress');

const DOOMED = 'W7N4';
const boosted = part => ({ 'tough:XGHO2': 10, [part]: 30, 'move:XZHO2': 10 });

module.exports = script(async function* ({ world, player, checks, figures }) {
  annex(world, player, DOOMED);
  yield* raise(world, player, { [player.home]: 6, [DOOMED]: 6 }, { energy: 60_000, ramparts: 100_000 });
  world.controller(DOOMED).safeModeAvailable = 0;
  Object.assign(inRoom(world, player, DOOMED, 'terminal')[0].store, { energy: 10_000, XGH2O: 2000 });
  const weapons = process.env.ARMED ? ['attack:XUH2O', 'ranged_attack:XKHO2'] : ['work:XZH2O'];
  land(world, DOOMED, [...weapons, 'heal:XLHO2', 'heal:XLHO2'].map(boosted), raider(world).id);
  figures.evacuatesAfter = yield* until(1000, () => swarm(world, player, DOOMED).posture === 'evacuate');
  checks.evacuates = figures.evacuatesAfter !== null;
  const residents = inRoom(world, player, DOOMED, 'creep').filter(({ name }) => !/^(soldier|brood)/.test(name));
  const saved = () =>
    owned(world, player, { $in: ['storage', 'terminal', 'lab', 'creep'] }).reduce(
      (sum, { room, store }) => sum + (room === player.home ? (store.XGH2O ?? 0) : 0),
      0,
    );
  checks.goodsAreSent = (yield* until(60, () => saved() >= 2000)) !== null;
  yield* until(300, () => residents.every(ant => alive(world, [ant]).length === 0 || ant.room !== DOOMED));
  figures.ants = [residents.length, alive(world, residents).filter(({ room }) => room !== DOOMED).length];
  checks.antsGetAway = figures.ants[1] >= 0.8 * figures.ants[0];
});
