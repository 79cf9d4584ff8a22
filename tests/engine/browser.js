'use strict';
// Uses the live page in Chromium as a player would: `node browser.js BROWSER URL sim|server PID`.
const { equal, deepEqual, match, notEqual, ok } = require('assert').strict;
const { LAPTOP, PATIENCE_MS, launch } = require('./chromium');

const [executablePath, url, kind, program] = process.argv.slice(2);
const PHONE = { width: 360, height: 740 };

const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const notes = (page, hasText) => page.locator('#notes', { hasText }).waitFor({ state: 'attached' });
const tick = async page => Number((await page.textContent('#clock')).replace(/\D/g, ''));
const pixels = (page, selector) => page.$eval(selector, canvas => canvas.toDataURL());

/** Waits for `read` to give something new. */
async function changes(page, what, read) {
  const [before, deadline] = [await read(), Date.now() + PATIENCE_MS];
  while ((await read()) === before) {
    ok(Date.now() < deadline, `${what} stands still`);
    await page.waitForTimeout(100);
  }
}

async function copied(page) {
  await page.click('#copy');
  await shows(page, '#copy', 'Copied');
  return page.evaluate(() => navigator.clipboard.readText());
}

/** The page's own record of a room, from which its chart is drawn. */
const charted = (page, room) => page.evaluate(async name => (await import('./past.js')).pastOf(name).samples.map(([at]) => at), room);

/** What lies beyond the window's side, or is hidden by its own box. */
const cutOff = page => page.$$eval('body *:not(option, .uplot *)', parts => parts.filter(part => {
  const { innerWidth, getComputedStyle } = part.ownerDocument.defaultView;
  const clips = getComputedStyle(part).overflow !== 'visible' || part.matches('section, button, h2');
  const overflows = part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 1;
  return part.getBoundingClientRect().right > innerWidth || (clips && overflows);
}).map(part => part.id || part.outerHTML.slice(0, 80)));

/** Gives all that the map writes, with an `alarm` in 15 by 15 rooms if asked. It can `click` a name before the map moves. */
const drawMap = (page, options) => page.evaluate(async ({ alarm, click }) => {
  const [{ frame }, map] = [await (await fetch('feed')).json(), await import('./map.js')];
  const { CanvasRenderingContext2D: { prototype: pen }, MouseEvent, document } = globalThis;
  const swarm = { ...frame.rooms.W8N3, scents: frame.signals.map(() => 100) };
  for (let at = 0; alarm && at < 225; at++) frame.rooms[`W${1 + (at % 15)}N${Math.floor(at / 15)}`] = swarm;
  const [{ fillText }, written, canvas] = [pen, [], document.getElementById('map')];
  pen.fillText = (text, x, y) => written.push({ text, x, y });
  map.drawMap(frame, 0);
  pen.fillText = fillText;
  const { left, top } = canvas.getBoundingClientRect();
  for (const { x, y } of written.filter(({ text }) => text === click)) {
    canvas.dispatchEvent(new MouseEvent('click', { clientX: left + x, clientY: top + y }));
  }
  return written.map(({ text }) => text);
}, options);

/** Where an ant of the latest frame is drawn. */
async function placeOfAnAnt(page, wanted = 'miner') {
  const { frame } = await page.evaluate(() => fetch('feed').then(answer => answer.json()));
  const [, , [x, y]] = frame.ants.find(([, caste]) => caste === wanted) ?? frame.ants[0];
  const { width, height } = await page.locator('#floor').boundingBox();
  const tile = Math.min(width, height) / 50;
  return { position: { x: width / 2 + (x - 24.5) * tile, y: height / 2 + (y - 24.5) * tile } };
}

async function looking(page) {
  await shows(page, '#verdict', /^W8N3 is eco/);
  await shows(page, '#books', /harvest[\d.]+= /);
  await shows(page, '#castes', /\d miner/);
  await shows(page, '#buildings', /spawn.*controller.*source/);
  for (const canvas of ['#floor', '#signal-chart canvas', '#cpu-chart canvas']) await changes(page, canvas, () => pixels(page, canvas));
  const calm = await pixels(page, '#map');
  await page.getByRole('button', { name: 'harvest' }).click();
  notEqual(await pixels(page, '#map'), calm);
  await page.getByRole('button', { name: 'peril' }).click();
  await shows(page, '#world-note', 'peril: energy lost');
  await page.getByRole('button', { name: 'defense', exact: true }).click();
  ok(await page.$eval('html', root => root.scrollHeight <= root.clientHeight), 'the page is taller than a small laptop');
  deepEqual(await cutOff(page), []);
  await page.click('summary:has(+ #bids)');
  await shows(page, '#bids li', 'The queen last chose');
  await page.click('summary:has(+ #bids)');

  const seen = (await charted(page, 'W8N3')).slice(0, -1);
  await drawMap(page, { click: 'W8N4' });
  await shows(page, '#verdict', /^W8N4 /);
  await page.getByRole('tab', { name: 'Missions' }).click();
  await shows(page, '#missions li', /^remote W8N3.* sources? in /);
  await page.getByRole('button', { name: 'remote W8N3' }).click();
  await page.getByRole('tab', { name: 'Energy' }).click();
  await shows(page, '#ledger', /miner\d/);
  await page.getByRole('tab', { name: 'Tune' }).click();
  await shows(page, '#verdict', /^W8N3 /);
  const kept = new Set((await charted(page, 'W8N3')).map(at => Math.floor(at / 5)));
  ok(seen.length > 0 && seen.every(at => kept.has(Math.floor(at / 5))), 'the chart lost its past');
}

async function ordering(page) {
  await page.getByRole('tab', { name: 'Orders' }).click();
  await drawMap(page, { click: 'W8N4' });
  await shows(page, '#verbs', 'W8N4');
  await page.getByRole('button', { name: 'Never mine' }).click();
  await shows(page, '#standing', 'mine W8N4 never');
  deepEqual(await cutOff(page), []);
  await page.getByRole('button', { name: 'Cancel' }).click();
  await shows(page, '#answer', 'Order 1 is withdrawn');
  await page.selectOption('#rooms', 'W8N3');
  page.once('dialog', dialog => dialog.accept());
  await page.getByRole('button', { name: 'Abandon' }).click();
  await shows(page, '#answer', 'W8N3 is our last nest');
  await page.getByRole('tab', { name: 'Tune' }).click();
}

async function naming(page) {
  const written = await drawMap(page, { alarm: true });
  const names = written.filter(text => text !== '100');
  ok(names.includes('W8N3') && names.length >= 40);
  equal(names.length, written.length / 2);
}

/** On a phone. An ant may step aside before the finger comes down, so it is tried again. */
async function following(page) {
  await page.setViewportSize(PHONE);
  await changes(page, 'the clock', () => tick(page));
  await shows(page, '#castes', 'upgrader');
  for (let tries = 0; tries < 20 && !(await page.isVisible('#drives')); tries++) {
    await page.evaluate(() => fetch('wish', { method: 'POST', body: '{"wish": "room", "room": "W8N3"}' }));
    await page.locator('#ant').waitFor({ state: 'hidden' });
    await page.tap('#floor', await placeOfAnAnt(page, 'upgrader'));
    await page.locator('#drives').waitFor({ timeout: 5000 }).catch(() => {});
  }
  await shows(page, '#drives', /\d\.\d\d.*: upgrade [\d.]+ against [\d.]+/);
  await shows(page, '#mind', / of W8N3, is [^]* ticks? to live/);
  await page.reload();
  await shows(page, '#mind', 'to live');
  await changes(page, 'the ant', () => page.textContent('#mind'));
  deepEqual(await cutOff(page), []);
  await page.tap('#release');
  await page.locator('#ant').waitFor({ state: 'hidden' });
  await page.setViewportSize(LAPTOP);
  await page.selectOption('#rooms', 'W8N3');
  await shows(page, '#verdict', /^W8N3 /);
}

async function steering(page) {
  await page.click('#pause');
  await shows(page, '#pause', 'Resume');
  await page.waitForTimeout(1000);
  const pausedAt = await tick(page);
  await page.reload();
  await shows(page, '#pause', 'Resume');
  await page.waitForTimeout(500);
  equal(await tick(page), pausedAt);

  await page.hover('#floor', await placeOfAnAnt(page));
  await shows(page, '#tip', ' of W8N3, is ');

  await page.fill('#decay', '2');
  await notes(page, 'swarm.decayFactors.defense: 0.97 → 0.966 (half-life 114 → 100 ticks)');
  await page.fill('#diffusion', '0.8');
  await notes(page, 'swarm.diffusionRates.defense: 0.4 → 0.8');
  await page.uncheck('#spreads');
  await shows(page, '#toml', 'diffusible');
  equal(await copied(page), 'decayFactors.defense = 0.966\ndiffusible = ["expand","war","siege"]\ndiffusionRates.defense = 0.8\n');
  await page.click('#reset');
  await shows(page, '#decay-value', '0.97, half-life 114 ticks');
  await page.locator('#toml').waitFor({ state: 'hidden' });

  // The bot quotes a setting that it does not know.
  const wish = { wish: 'tune', setting: '<img id=intruder>', value: 1 };
  await page.evaluate(body => fetch('wish', { method: 'POST', body }), JSON.stringify(wish));
  await page.getByRole('tab', { name: 'Console' }).click();
  await shows(page, '#notes', wish.setting);
  equal(await page.locator('#intruder').count(), 0);
  await page.click('#pause');
  await shows(page, '#pause', 'Pause');
}

/** The scenario cuts the nuke's flight short once the raid has come. */
async function attacking(page) {
  await page.click('#nuke');
  await shows(page, '#rest', 'nuke detected');
  await shows(page, '#posture', 'siege, nuke coming');
  await shows(page, '#grave', 'cannot be shielded: 1 spawn');
  const landings = await Promise.all(['#nukes', '#grave', '#notes'].map(async part => /nuke .*? tick (\d+)/.exec(await page.textContent(part))[1]));
  equal(new Set(landings).size, 1, `it lands on ticks ${landings}`);

  await page.selectOption('#speed', '');
  await page.click('#raid');
  await shows(page, '#castes', /\d hostile/);
  await shows(page, '#rest', 'hostiles detected');
  await shows(page, '#notes', /The nuke has landed in W8N3. Lost: .*1 spawn/);
  await shows(page, '#trouble', /The colony .* no spawn/);
  await shows(page, '#posture', /no spawn|wiped out/);
  match(await page.getAttribute('#posture', 'style'), /#ff5252/);
}

async function ending(page) {
  // `watch` sets no handler, so it would ignore Ctrl-C in a background job.
  process.kill(Number(program), kind === 'sim' ? 'SIGINT' : 'SIGTERM');
  await shows(page, '#fault', kind === 'sim' ? 'The game has ended' : 'formicary has stopped');
  const enabled = await page.$$eval(':is(button, select, input):enabled:not([role=tab], #signals *)', all => all.map(({ id }) => id));
  deepEqual(enabled, ['copy']);
}

launch(executablePath, url, async page => {
  for (const part of [looking, ordering, naming, following]) await part(page);
  for (const control of ['#raid', '#decay']) equal(await page.isVisible(control), kind === 'sim');
  match(await page.textContent('#source'), kind === 'sim' ? /this machine/ : /on home/);
  if (kind === 'sim') for (const part of [steering, attacking]) await part(page);
  else equal(await copied(page), 'falloff = 0.3\nminStay = 40\n');
}, ending);
