'use strict';
// Fails unless the server is installed whole. npm can skip the scripts that build these parts, and still succeed.
const fs = require('fs');
const { ExternalCopy, Isolate } = require('isolated-vm');

require('@screeps/driver/native/build/Release/native.node');
require.resolve('@screeps/engine');
require.resolve('@screeps/driver/build/runtime.bundle.js');

// A snapshot opens only in the V8 that made it, and any update of Node may bring another.
const { buffer } = fs.readFileSync(require.resolve('@screeps/driver/build/runtime.snapshot.bin'));
const isolate = new Isolate({ snapshot: new ExternalCopy(buffer) });
isolate.createContextSync();
isolate.dispose();
