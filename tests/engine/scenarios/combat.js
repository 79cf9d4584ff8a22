'use strict';
// Stages the fights in FIGHTS, one after another, and reports the second creep's hits after each tick.
// A fight is two creeps side by side that strike, shoot and heal with all that they have, and the first one's towers.
const { setLevel } = require('engine/stage');
const { alive, script, scripted, until } = require('./fortress');

const FIGHTER = `module.exports.loop = () => {
  for (const fighter of [...Object.values(Game.creeps), ...Object.values(Game.structures).filter(it => it.structureType === 'tower')]) {
    const [foe] = fighter.room.find(FIND_HOSTILE_CREEPS);
    fighter.attack(foe);
    if (fighter.body) [fighter.rangedAttack(foe), fighter.heal(fighter)];
  }
};`;

module.exports = script(async function* ({ world, player, figures }) {
  const { home: room } = player;
  world.upload(player, { main: FIGHTER });
  setLevel(world, Object.assign(world.controller(room), { safeMode: null }), 8);
  figures.hits = [];
  for (const { ours, theirs, towers, ticks } of JSON.parse(process.env.FIGHTS)) {
    const enemy = scripted(world, 'enemy', FIGHTER);
    const tower = {
      type: 'tower',
      room,
      user: player.id,
      y: 20,
      hits: 3000,
      hitsMax: 3000,
      storeCapacityResource: { energy: 1000 },
    };
    const staged = [
      world.addCreep({ user: enemy.id, room, x: 2, y: 20, parts: theirs }),
      ...(ours.length > 0 ? [world.addCreep({ user: player.id, room, x: 2, y: 21, parts: ours })] : []),
      ...towers.map(range => world.objects.add({ ...tower, x: 2 + range, store: { energy: 1000 } })),
    ];
    const hits = [];
    yield;
    yield* until(
      ticks - 1,
      () => hits.push(alive(world, staged).includes(staged[0]) ? staged[0].hits : 0) === ticks || hits.at(-1) === 0,
    );
    figures.hits.push(hits);
    alive(world, staged).forEach(it => world.objects.drop(it));
  }
});
