'use strict';
// Run from the top of the checkout, which the patterns below start from.
const js = require('@eslint/js');
const globals = require('globals');

const IN_GAME = ['javascript/example/**', 'javascript/loader/**', 'javascript/npc/**', 'javascript/restorer/**'];
const IN_BROWSER = ['javascript/page/**', 'javascript/report/**'];
const GAME_GLOBALS = ['Creep', 'Game', 'Memory', 'RawMemory', 'Room', 'RoomObject', 'RoomPosition', 'WebAssembly', 'console', 'global'];

module.exports = [
  { ignores: ['target/', 'dist/'] },
  js.configs.recommended,
  {
    languageOptions: { sourceType: 'commonjs' },
    rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': ['error', { destructuring: 'all' }] },
  },
  { ignores: [...IN_GAME, ...IN_BROWSER], languageOptions: { globals: globals.node } },
  { files: IN_BROWSER, languageOptions: { sourceType: 'module', globals: { ...globals.browser, uPlot: 'readonly' } } },
  {
    files: IN_GAME,
    // javascript/loader/main.js says why.
    languageOptions: { ecmaVersion: 2018, globals: Object.fromEntries(GAME_GLOBALS.map(name => [name, 'readonly'])) },
  },
];
