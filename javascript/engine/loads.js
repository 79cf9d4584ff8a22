'use strict';
// Fails unless the server is installed whole. npm can skip the scripts that build these parts, and still succeed.
require('isolated-vm');
require('@screeps/driver/native/build/Release/native.node');
require.resolve('@screeps/driver/build/runtime.snapshot.bin');
require.resolve('@screeps/engine');
