'use strict';
// Reads the page of `tune --sim --html` in Chromium: `node report.js BROWSER FILE`.
const { deepEqual, equal, match, ok } = require('assert').strict;
const { pathToFileURL } = require('url');
const { launch } = require('./chromium');

const [executablePath, file] = process.argv.slice(2);

launch(executablePath, pathToFileURL(file).href, async page => {
  match(await page.textContent('#title'), /^Whole games of 60 ticks in W8N3, W7N3/);
  const rows = await page.locator('#figures tr').allTextContents();
  equal(rows.length, 3);
  match(rows[2], /falloff=0\.3/);
  const columns = (await page.locator('#figures th').allTextContents()).slice(1);
  deepEqual(await page.locator('#meanings dt').allTextContents(), columns);
  deepEqual(await page.locator('#views button').allTextContents(), ['All rooms', 'W8N3', 'W7N3']);
  await page.click('#views button:has-text("W7N3")');
  equal(await page.textContent('#views button[aria-pressed=true]'), 'W7N3');
  const inked = await page.$$eval('#charts canvas', all => all.map(canvas =>
    canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean)));
  ok(inked.length === 4 && inked.every(Boolean), `charts: ${inked}`);
});
