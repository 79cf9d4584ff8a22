'use strict';
// The game's entry point: keeps one healthy wasm instance alive and lets it play.
// What is uploaded runs on the servers' Node (24 live, 22.9 private), not the player's, so the wasm uses no later
// feature. The loader's syntax stays at ES2018, so that a server too old for the wasm can still say so.
const { build, settings, wasmBytes } = require('settings');
const { TextDecoder, TextEncoder } = require('text');
const { asHtml, command, install } = require('commands');
const memory = require('memory');
const script = require('script');

const hasScript = Boolean((JSON.parse(settings).script || {}).module);

/** CPU that a step of loading may need. A step waits for a tick that has as much left. */
const COMPILE_CPU = 20 + (85 * wasmBytes) / 1e6;
const FIRST_TICK_CPU = 120;
const MOST_CPU_AWAITED = 400;
/** An instance that plays this long ends a run of crashes. */
const HEALTHY_TICKS = 100;
const CRASHES_BEFORE_BACKING_OFF = 3;
const LONGEST_BACK_OFF = 32;
const NOTIFY_MINUTES = 60;

/**
 * @typedef {object} Bot
 * @property {(settings: string, crashes: number) => void} start
 * @property {(memoryEdited: boolean) => void} tick
 * @property {(name: string, argumentsJson: string) => string | undefined} command
 * @property {(cpu: number, errors: number, problem?: string) => void} report_script
 */
/** @typedef {'ticking' | 'loading' | 'crashed' | 'unsupported'} State */

/** @type {{ module: WebAssembly.Module, bind: Function } | undefined} */
let compiled;
/** @type {Bot | undefined} */
let bot;
/** @type {State} */
let state = 'loading';
/** @type {string | undefined} */
let problem;
let bornAt = 0;
let crashes = 0;
/** Doubles with each tick that is cut off, since this server is slower than those figures allow for. */
let caution = 1;
/** Still true at the start of a tick if the last was cut off, since a timeout skips `finally`. */
let unfinished = false;

/** @param {number} cpu */
const affords = cpu => Game.cpu.tickLimit - Game.cpu.getUsed() >= Math.min(caution * cpu, MOST_CPU_AWAITED);

/**
 * Servers without `logUnsafe` show the log as HTML, and an error may quote another player's text.
 * @param {string} text
 */
function say(text) {
  console.log('logUnsafe' in console ? text : asHtml(text));
}

/**
 * Takes a module without keeping it: a cut-off `require` would leave a mark that fails every later one.
 * @param {string} name
 */
function take(name) {
  delete require.cache[name];
  const module = require(name);
  delete require.cache[name];
  return module;
}

/** @param {string} cause */
function giveUp(cause) {
  state = 'unsupported';
  problem = cause;
  say(`Formicary cannot run: ${problem}`);
}

function compile() {
  try {
    compiled = { module: new WebAssembly.Module(take('bot')), bind: take('glue') };
  } catch (error) {
    const tooOld = error instanceof Error && /^(Compile|Syntax|Reference)Error$/.test(error.name);
    if (!tooOld) throw error;
    giveUp(`this server is too old for its WebAssembly; it needs screeps 4.3 on Node 22.9 or later (${error})`);
  }
}

/** Ticks from one instance's birth to the next, which bounds what a repeating crash can cost. */
function backOff() {
  return crashes < CRASHES_BEFORE_BACKING_OFF ? 0 : Math.min(2 ** (crashes - 2), LONGEST_BACK_OFF);
}

/** Does as many steps of loading as this tick can pay for. */
function load() {
  if (state === 'unsupported' || Game.time < bornAt + backOff()) return;
  if (Game.rooms.sim) return giveUp("the game client's simulation has no world map; use a server, or `formicary sim`");
  if (!compiled && affords(COMPILE_CPU + FIRST_TICK_CPU)) {
    compile();
    // On a low bucket, what is left of this tick may be only just enough, so the first play gets a whole one.
    if (Game.cpu.tickLimit <= MOST_CPU_AWAITED) return;
  }
  if (!compiled || !affords(FIRST_TICK_CPU)) return;
  bornAt = Game.time;
  const fresh = compiled.bind(TextDecoder, TextEncoder);
  fresh.initSync({ module: compiled.module });
  fresh.start(settings, crashes);
  bot = fresh;
}

/**
 * No destructor ran, so the instance's stack and locks cannot be trusted again.
 * @param {string} cause
 */
function discard(cause) {
  bot = undefined;
  crashes++;
  state = 'crashed';
  problem = cause.split('\n')[0];
  const worthSaying = crashes <= CRASHES_BEFORE_BACKING_OFF || Number.isInteger(Math.log2(crashes));
  if (worthSaying) say(`Formicary crashed (${crashes} in a row): ${cause}`);
  if (crashes === CRASHES_BEFORE_BACKING_OFF) Game.notify('Formicary keeps crashing: see the console.', NOTIFY_MINUTES);
}

/** @param {boolean} memoryEdited */
function play(memoryEdited) {
  if (!bot) load();
  if (!bot) return;
  bot.tick(memoryEdited);
  state = 'ticking';
  problem = undefined;
  if (Game.time - bornAt >= HEALTHY_TICKS) {
    crashes = 0;
    caution = 1;
  }
}

/**
 * Runs the bot's code, and lets no fault escape: a throw would lose this tick's console commands.
 * @param {() => void} work
 */
function guard(work) {
  unfinished = true;
  try {
    work();
  } catch (error) {
    discard(String((error instanceof Error && error.stack) || error));
  }
  unfinished = false;
}

/** @type {import('./commands').Ask} */
function ask(name, argumentsJson) {
  /** @type {string | undefined} */
  let answer;
  guard(() => (answer = bot && bot.command(name, argumentsJson)));
  if (answer !== undefined) return answer;
  return `Nothing was done: ${problem ? `the bot is down (${problem})` : 'the bot is still loading'}. Try again in a tick.`;
}

install(ask);

module.exports.loop = () => {
  console.error = console.warn = console.log;
  const memoryEdited = memory.open(say);
  if (unfinished) {
    caution *= 2;
    discard('the last tick ran out of CPU');
  }
  guard(() => play(memoryEdited));
  // Read by `formicary deploy`, `doctor` and `sim`.
  memory.close({ format: 1, build, tick: Game.time, state, problem });
  if (!hasScript || state === 'loading') return;
  const report = script.run((name, values) => command(ask, name, values), say);
  guard(() => bot && bot.report_script(...report));
};
