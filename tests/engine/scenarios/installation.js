'use strict';
// Tells a test which Node and which packages the tool found or installed.
exports.result = () => ({ node: process.execPath, version: process.versions.node, path: process.env.NODE_PATH });
