'use strict';
// Plays one game for the host tool, which talks to it in lines of JSON.
// Standard input brings the game, then commands; its end is the end of this process. Standard output carries events.
const readline = require('readline');
const { format } = require('util');
const { seededDice } = require('./dice');
const { freeze, meter } = require('./frozen');
const { Refusal } = require('./players');
const { allowTime } = require('./steady');
const saves = require('./saves');

/** @typedef {InstanceType<typeof import('./world').World>} World */
/** @typedef {import('./world').Player} Player */
/**
 * @typedef {object} Scenario
 * @property {(world: World, ...players: Player[]) => unknown} [setup]
 * @property {(world: World, elapsed: number, ...players: Player[]) => unknown} [tick] returns 'stop' to end the game
 * @property {(world: World, ...players: Player[]) => unknown} [result]
 */
/**
 * @typedef {object} Game
 * @property {import('./players').Entry[]} players
 * @property {number} ticks
 * @property {number} seed
 * @property {number} every ticks between checkpoints
 * @property {boolean} npc
 * @property {boolean} log
 * @property {boolean} live
 * @property {boolean} [unhurried]
 * @property {boolean} [metered]
 * @property {Parameters<typeof freeze>[0]} [frozen]
 * @property {number} [grow]
 * @property {string} [scenario]
 * @property {string} [load]
 * @property {string} [save]
 * @property {import('./copy').Fetched} [copy]
 */

const PROGRESS_MS = 250;
const ISOLATE_DISPOSAL_MS = 300;

/** @type {(event: string, fields: object) => void} */
const emit = (event, fields) => void process.stdout.write(`${JSON.stringify({ event, ...fields })}\n`);

/**
 * What commands have asked of the tick loop.
 * @type {{ stopped: boolean, wishes: object[] }}
 */
const control = { stopped: false, wishes: [] };

/** @type {Record<string, (fields: any) => void>} */
const COMMANDS = {
  play: game => play(game).then(() => exit(0), fail),
  stop: () => (control.stopped = true),
  wish: wish => control.wishes.push(wish),
};

/** @type {(world: World, player: Player) => void} */
function echo(world, { name, last }) {
  /** @type {{ log?: { message: string }[], results?: string[] }} */
  const { log = [], results = [] } = last.console ?? {};
  for (const line of [...log.map(({ message }) => message), ...results, last.error]) {
    if (line) emit('log', { text: `[${world.time - 1} ${name}] ${line}` });
  }
}

/** @param {Game} game */
async function play(game) {
  // The engine's chatter is dropped, but for its errors.
  console.log = (...words) => /^Error/.test(words[0]) && emit('log', { text: format(...words) });
  // A bot's own Math.random lives in its isolate and is not touched.
  Math.random = seededDice(game.seed);
  const { World } = require('./world');
  const { Score } = require('./score');
  const copied = game.copy ? require('./copy').copyWorld(game.copy, text => emit('log', { text })) : undefined;
  const world = await World.open({ snapshot: game.load ? saves.load(game.load) : copied, npc: game.npc });
  allowTime(world, game.unhurried);
  const players = game.players.map(entry => world.addPlayer(entry));
  /** @type {Scenario} */
  const scenario = game.scenario ? require(game.scenario) : {};
  const growth = game.grow ? require('./grow').growTo(game.grow) : {};
  const [frost, gauge] = [game.frozen ? freeze(game.frozen) : {}, game.metered ? meter() : undefined];
  await scenario.setup?.(world, ...players);
  frost.setup?.(world, ...players);
  const scores = players.map(player => new Score(world, player));
  const live = game.live ? new (require('./live').Live)(world, players[0], emit) : undefined;

  const started = performance.now();
  let [elapsed, shownAt] = [0, started];
  while (elapsed < game.ticks && !control.stopped) {
    await live?.beforeTick(control);
    await world.tick();
    if (game.unhurried) players.forEach(({ user }) => (user.cpuAvailable = world.driver.config.cpuBucketSize));
    live?.afterTick();
    elapsed++;
    scores.forEach(score => score.record(game.every));
    if (game.log) players.forEach(player => echo(world, player));
    if (elapsed % game.every === 0) emit('checkpoint', scores[0].checkpoints.at(-1) ?? {});
    if (performance.now() - shownAt > PROGRESS_MS) {
      shownAt = performance.now();
      emit('progress', scores[0].standing());
    }
    for (const helper of [growth, frost, gauge]) await helper?.tick?.(world, elapsed, ...players);
    if ((await scenario.tick?.(world, elapsed, ...players)) === 'stop') break;
    // With every script skipped, nothing else would let commands in.
    await new Promise(setImmediate);
  }
  const ticksPerSecond = Math.round((elapsed * 1000) / (performance.now() - started));
  if (game.save) saves.save(game.save, world.snapshot());
  const reports = scores.map(score => score.report());
  emit('report', { report: { ticksPerSecond, players: reports, means: gauge?.means(), scenario: await scenario.result?.(world, ...players) } });
}

/** @param {any} error */
function fail(error) {
  emit('failed', { message: error instanceof Refusal ? error.message : String(error?.stack ?? error) });
  exit(1);
}

/**
 * Exiting with a live isolate can crash Node, so the isolates go first.
 * @param {number} code
 */
function exit(code) {
  require.cache[require.resolve('@screeps/driver/lib/runtime/user-vm')]?.exports.clearAll();
  setTimeout(() => process.stdout.write('', () => process.exit(code)), ISOLATE_DISPOSAL_MS);
}

/** The host tool has gone, so there is nobody to report to. */
const abandon = () => process.kill(process.pid, 'SIGKILL');

// The terminal sends Ctrl-C here too, but the host tool decides what it means.
process.on('SIGINT', () => {});
process.stdout.on('error', abandon);
readline.createInterface({ input: process.stdin }).on('close', abandon).on('line', line => {
  const { command, ...fields } = JSON.parse(line);
  COMMANDS[command](fields);
});
