'use strict';
// A grown nest, and in ROOM the TooAngel bot, grown to level 6 with its safe modes spent. With ORDER=no the colony is
// left on its defaults for TICKS and must never strike inside the rival's rooms; otherwise it is told to attack,
// and must destroy every spawn in that time.
const path = require('path');
const { owned, finishSites, setLevel, fund } = require('engine/stage');
const { arm, campaign, raise, script, until } = require('./fortress');

const { ORDER, ROOM = 'W5N3', TICKS = '10000' } = process.env;
const TOOANGEL = path.dirname(require.resolve('screeps-bot-tooangel/src/main.js'));
const GROWING_TICKS = 1500;
const WALL_HITS = 300_000;

module.exports = script(async function* ({ world, player, checks, figures }) {
  const rival = world.addPlayer({ name: 'TooAngel', folder: TOOANGEL, room: ROOM });
  yield* raise(world, player, { [player.home]: 8 }, { ramparts: 3_000_000 });
  const controller = world.controller(rival.home);
  for (let tick = 1; controller.level < 6 || (tick > 1 && tick < GROWING_TICKS); tick++, yield) {
    if (tick % 150 === 0 && controller.level < 6) setLevel(world, controller, controller.level + 1);
    if (tick % 5 === 0) await finishSites(world, rival).then(() => fund(world, rival, 300_000));
    world.objects
      .select({ room: rival.home, type: { $in: ['rampart', 'constructedWall'] } })
      .forEach(it => (it.hits = Math.min(it.hitsMax, Math.max(it.hits, WALL_HITS))));
  }
  Object.assign(controller, { safeMode: null, safeModeAvailable: 0 });
  const count = type => world.objects.select({ room: rival.home, type }).length;
  figures.rival = Object.fromEntries(
    ['spawn', 'tower', 'extension', 'rampart', 'constructedWall', 'creep'].map(type => [type, count(type)]),
  );
  arm(world, player);

  if (ORDER === 'no') {
    const theirs = room => world.controller(room)?.user === rival.id;
    const strikes = ({ room, actionLog: did }) =>
      theirs(room) && (did?.attack || did?.rangedAttack || did?.rangedMassAttack);
    checks.neverStrikes = (yield* until(Number(TICKS), () => owned(world, player, 'creep').some(strikes))) === null;
    return;
  }
  world.type(player, `ants.attack("${rival.home}")`);
  figures.ticks = yield* until(Number(TICKS), () => owned(world, rival, 'spawn').length === 0);
  figures.why = yield* campaign(world, player, rival.home);
  checks.everySpawnFalls = figures.ticks !== null;
});
