'use strict';
// Uses the live page in Chromium as a player would: `node browser.js PROGRAM URL sim|server`.
const { equal, deepEqual, match, notEqual, ok } = require('assert').strict;
const { chromium } = require('playwright-core');

const [executablePath, url, kind] = process.argv.slice(2);
const PATIENCE_MS = 120_000;
const QUIET = ['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'];

const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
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

async function looking(page) {
  await shows(page, '#verdict', /^W8N3 is eco/);
  await shows(page, '#books', /harvest[\d.]+= /);
  await shows(page, '#castes', /\d miner/);
  for (const canvas of ['#floor', '#signal-chart canvas', '#cpu-chart canvas']) await changes(page, canvas, () => pixels(page, canvas));
  const calm = await pixels(page, '#map');
  await page.getByRole('button', { name: 'harvest' }).click();
  notEqual(await pixels(page, '#map'), calm);
  await page.getByRole('button', { name: 'defense' }).click();

  const { width, height } = await page.locator('#map').boundingBox();
  await page.click('#map', { position: { x: width / 2, y: height / 2 - Math.min(width, height) / 5 } });
  await shows(page, '#verdict', /^W8N4 /);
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

  const { frame } = await page.evaluate(() => fetch('feed').then(answer => answer.json()));
  const [[, , [x, y]]] = frame.ants;
  const { width, height } = await page.locator('#floor').boundingBox();
  const tile = Math.min(width, height) / 50;
  await page.hover('#floor', { position: { x: width / 2 + (x - 24.5) * tile, y: height / 2 + (y - 24.5) * tile } });
  await shows(page, '#tip', ' of W8N3, is ');

  await page.fill('#decay', '2');
  await shows(page, '#notes', 'swarm.decayFactors.defense: 0.97 → 0.966 (half-life 114 → 100 ticks)');
  await page.fill('#diffusion', '0.8');
  await shows(page, '#notes', 'swarm.diffusionRates.defense: 0.4 → 0.8');
  await page.uncheck('#spreads');
  await shows(page, '#notes', '→ ["expand","war","siege"]');
  await page.click('#reset');
  await shows(page, '#decay-value', '0.97, half-life 114 ticks');

  await page.click('#pause');
  await shows(page, '#pause', 'Pause');
  await page.selectOption('#speed', '');
  await page.click('#raid');
  await shows(page, '#castes', /\d hostile/);
  await shows(page, '#rest', 'hostiles detected');
  await page.click('#nuke');
  await shows(page, '#rest', 'nuke detected');
  await shows(page, '#posture', 'siege');

  // The bot quotes a setting that it does not know.
  const wish = { wish: 'tune', setting: '<img id=intruder>', value: 1 };
  await page.evaluate(body => fetch('wish', { method: 'POST', body }), JSON.stringify(wish));
  await shows(page, '#notes', wish.setting);
  equal(await page.locator('#intruder').count(), 0);
}

(async () => {
  const browser = await chromium.launch({ executablePath, args: QUIET });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
    page.setDefaultTimeout(PATIENCE_MS);
    const faults = [];
    page.on('pageerror', error => faults.push(error.stack));
    page.on('console', message => message.type() === 'error' && faults.push(message.text()));
    page.on('request', request => request.url().startsWith(url) || faults.push(`fetched ${request.url()}`));
    await page.goto(url);
    await looking(page);
    equal(await page.isVisible('#raid'), kind === 'sim');
    match(await page.textContent('#source'), kind === 'sim' ? /this machine/ : /on home/);
    if (kind === 'sim') await steering(page);
    await page.setViewportSize({ width: 400, height: 800 });
    await changes(page, 'the clock', () => tick(page));
    ok(await page.$eval('html', root => root.scrollWidth <= root.clientWidth), 'a narrow window scrolls sideways');
    deepEqual(faults, []);
  } finally {
    await browser.close();
  }
})();
