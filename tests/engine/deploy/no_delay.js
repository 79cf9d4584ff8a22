'use strict';
// Loaded before each of the server's processes. Its calls to the storage are small, and each would otherwise wait 40 ms
// for the last to be acknowledged.
const net = require('net');

const { connect, createServer } = net;
net.connect = (...words) => connect(...words).setNoDelay();
net.createServer = (...words) => createServer(...words).on('connection', socket => socket.setNoDelay());
