// What only a simulated game has: its pace, attacks, and sliders for the chosen signal.
import { byId, say, wish } from './dom.js';

/** @typedef {{ paused: boolean, ticksPerSecond: number | null }} Pace */

const DECAY_TICKS = 5;
/** A control that was just moved is not moved back by frames from before the change. */
const SETTLING_MS = 1500;

/** @type {(decay: number) => number} */
const halfLife = decay => (DECAY_TICKS * Math.log(0.5)) / Math.log(decay);
/** The slider runs over the half-life's logarithm, since all useful factors lie close to 1. */
function decayOnSlider() {
  const lost = 1 - 0.5 ** (DECAY_TICKS / 10 ** byId('decay').valueAsNumber);
  return Number((1 - Number(lost.toPrecision(2))).toFixed(6));
}

/** @type {Pace} */
let pace;
/** @type {{ room: string, signals: import('./frame.js').Signal[], name: string } | undefined} */
let subject;
let heldUntil = 0;

/** @param {Pace} present */
export function showPace({ paused, ticksPerSecond }) {
  if (pace?.ticksPerSecond !== ticksPerSecond) byId('speed').value = ticksPerSecond ?? '';
  pace = { paused, ticksPerSecond };
  say('pause', paused ? 'Resume' : 'Pause');
}

/** @type {(frame: import('./frame.js').Frame, signal: number) => void} */
export function showSliders({ room, signals }, signal) {
  const { name, colour, decay, diffusion, spreads } = signals[signal];
  if (subject?.name !== name) heldUntil = 0;
  subject = { room, signals, name };
  say('tuned', name);
  byId('desk').style.setProperty('--colour', colour);
  if (performance.now() < heldUntil) return;
  [byId('decay').value, byId('diffusion').value, byId('spreads').checked] = [Math.log10(halfLife(decay)), diffusion, spreads];
  describe(decay, diffusion);
}

/** @type {(decay: number, diffusion: number) => void} */
function describe(decay, diffusion) {
  say('decay-value', `${decay}, half-life ${Math.round(halfLife(decay)).toLocaleString('en')} ticks`);
  say('diffusion-value', byId('spreads').checked ? `${diffusion}` : `${diffusion}, if it spread`);
}

/** @type {(id: string, change: (of: NonNullable<typeof subject>) => [string, unknown]) => void} */
function tunes(id, change) {
  byId(id).addEventListener('input', () => {
    heldUntil = Infinity;
    describe(decayOnSlider(), byId('diffusion').valueAsNumber);
  });
  // A slider that is let go where it began sends no change.
  byId(id).addEventListener('pointerup', () => (heldUntil = performance.now() + SETTLING_MS));
  byId(id).addEventListener('change', () => {
    heldUntil = performance.now() + SETTLING_MS;
    const [setting, value] = subject ? change(subject) : [];
    if (setting) wish({ wish: 'tune', setting, value });
  });
}

tunes('decay', ({ name }) => [`decayFactors.${name}`, decayOnSlider()]);
tunes('diffusion', ({ name }) => [`diffusionRates.${name}`, byId('diffusion').valueAsNumber]);
tunes('spreads', ({ name, signals }) => {
  const listed = signals.filter(signal => (signal.name === name ? byId('spreads').checked : signal.spreads));
  return ['diffusible', listed.map(signal => signal.name)];
});
byId('reset').addEventListener('click', () => {
  heldUntil = 0;
  wish({ wish: 'reset' });
});
byId('pause').addEventListener('click', () => wish({ wish: 'pace', ...pace, paused: !pace.paused }));
byId('speed').addEventListener('change', () => wish({ wish: 'pace', ...pace, ticksPerSecond: Number(byId('speed').value) || null }));
for (const attack of ['raid', 'nuke']) byId(attack).addEventListener('click', () => subject && wish({ wish: attack, room: subject.room }));
