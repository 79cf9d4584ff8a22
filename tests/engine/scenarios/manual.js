'use strict';
// Types each `js` block of a page of the manual, and looks for each line of the `text` block after it.
// Figures and bars may differ, since the bot's play does; … stands for any text.
const assert = require('assert');
const fs = require('fs');
const _ = require('lodash');
const { scenario } = require('./script');

const shape = text => text.replace(/(?<![A-Z\d])\d+(\.\d+)?/g, '0').replace(/[▁-█·]+/g, '▁').replace(/\b(\w+)s\b/g, '$1')
  .replace(/ +/g, ' ').trim();
const pattern = line => new RegExp(`^${shape(line).split(/ ?… ?/).map(_.escapeRegExp).join('.*')}$`);

module.exports = page => scenario(function* ({ wait, type }) {
  const text = fs.readFileSync(`${__dirname}/../../../docs/${page}`, 'utf8');
  const examples = [...text.matchAll(/```js\n([^`]*)\n```(?:\n```text\n([^]*?)\n```)?/g)];
  assert.equal(examples.length, text.split('```js').length - 1);
  yield* wait(59);
  const faults = [];
  for (const [, code, printed] of examples) {
    const answer = yield* type(code, 11);
    const lines = _.unescape(answer).split('\n').map(shape);
    const missing = printed?.split('\n').filter(wanted => !lines.some(line => pattern(wanted).test(line)));
    if (missing ? missing.length > 0 : /Nothing was done|Error/.test(answer)) faults.push({ code, missing, answer });
  }
  assert.deepEqual(faults, []);
});
