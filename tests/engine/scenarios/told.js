'use strict';
// Two nukes make one mail, even across a reset. Our controller is signed, but not over the player's own sign. A nest
// with ghodium and no safe mode makes one.
const { annex, hasten, inRoom, raise, script } = require('./fortress');

const OTHER = 'W7N4';

module.exports = script(async function* ({ world, player, checks, figures }) {
  annex(world, player, OTHER);
  world.controller(OTHER).sign = { user: player.id, text: 'mine', time: 1, datetime: 1 };
  yield* raise(world, player, { [player.home]: 6, [OTHER]: 3 });
  const controller = Object.assign(world.controller(player.home), { safeModeAvailable: 0 });
  inRoom(world, player, player.home, 'storage')[0].store.G = 3000;
  for (const x of [2, 47]) world.objects.add({ type: 'nuke', room: OTHER, x, y: 2, landTime: world.time + 49_990 + x, launchRoomName: 'W1N1' });
  const mails = (figures.mails = []);
  const since = world.time;
  yield* hasten(world, player, 900, () => {
    mails.push(...(player.last.intents?.notify ?? []).map(({ message }) => message));
    if (world.time === since + 100) world.resetGlobal(player);
    return world.time > since + 400 && controller.safeModeAvailable > 0 && controller.sign;
  });
  checks.oneMail = mails.length === 1 && mails[0].split(`A nuke lands in ${OTHER}`).length === 3;
  checks.signs = controller.sign?.text === 'An ant colony. Mind where you step.';
  checks.keepsThePlayersSign = world.controller(OTHER).sign.text === 'mine';
  checks.makesASafeMode = controller.safeModeAvailable === 1;
});
