'use strict';
// Loaded before each of the server's processes, so that a failure here stops the server instead of letting it call Steam.
const steam = require('steam-webapi');

steam.ready = done => done();
steam.prototype.request = () => { throw new Error('tests never contact Steam'); };
