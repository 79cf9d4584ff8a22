'use strict';
const { deepEqual } = require('assert').strict;
const { chromium } = require('playwright-core');

const PATIENCE_MS = 120_000;
const LAPTOP = { width: 1280, height: 720 };
const QUIET = ['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'];

/** Opens `url` for `use`, in which the page may not fail or fetch from elsewhere. `afterwards` it may. */
async function launch(executablePath, url, use, afterwards) {
  const browser = await chromium.launch({ executablePath, args: QUIET });
  try {
    const page = await browser.newPage({ viewport: LAPTOP, hasTouch: true, permissions: ['clipboard-read', 'clipboard-write'] });
    page.setDefaultTimeout(PATIENCE_MS);
    const faults = [];
    page.on('pageerror', error => faults.push(error.stack));
    page.on('console', message => message.type() === 'error' && faults.push(message.text()));
    page.on('request', request => request.url().startsWith(url) || faults.push(`fetched ${request.url()}`));
    await page.goto(url);
    await use(page);
    deepEqual(faults, []);
    await afterwards?.(page);
  } finally {
    await browser.close();
  }
}

module.exports = { LAPTOP, PATIENCE_MS, launch };
