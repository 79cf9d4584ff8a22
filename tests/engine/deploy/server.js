'use strict';
// Starts the full official server with screepsmod-auth, on 127.0.0.1, in the current folder.
// Prints its ports, and ends it when standard input closes. Arguments: a server password, an NPC package.
const fs = require('fs');
const net = require('net');
const path = require('path');

const [password, npc] = process.argv.slice(2);
const HOST = '127.0.0.1';

const reservePort = () => new Promise(resolve => {
  const probe = net.createServer().listen(0, HOST, () => resolve(probe));
});

function writeWorld() {
  const world = require('@screeps/launcher/init_dist/db.json');
  const users = world.collections.find(({ name }) => name === 'users').data;
  for (const sample of users.filter(user => user.bot)) Object.assign(sample, { active: 0, cpu: 0 });
  fs.writeFileSync('db.json', JSON.stringify(world));
  fs.writeFileSync('.screepsrc', '');
  fs.mkdirSync('assets');
  const bots = npc ? { formicary: path.dirname(require.resolve(npc)) } : {};
  const mods = ['screepsmod-auth', './no_chores', './no_waste'].map(name => require.resolve(name));
  fs.writeFileSync('mods.json', JSON.stringify({ mods, bots }));
}

async function main() {
  writeWorld();
  const probes = await Promise.all([reservePort(), reservePort(), reservePort()]);
  const [port, cliPort, storagePort] = probes.map(probe => probe.address().port);
  await Promise.all(probes.map(probe => new Promise(resolve => probe.close(resolve))));
  process.env.NODE_OPTIONS = ['./no_steam', './no_delay'].map(name => `--require ${JSON.stringify(require.resolve(name))}`).join(' ');
  process.env.STORAGE_HOST = HOST;
  const { processes } = await require('@screeps/launcher/lib/start')({
    host: HOST, port, cli_host: HOST, cli_port: cliPort, storage_port: storagePort, steam_api_key: 'unused', password,
    db: 'db.json', assetdir: 'assets', logdir: 'logs', processors_cnt: 1, runner_threads: 1, storage_timeout: 120_000,
  });
  process.stdin.resume().on('end', () => {
    Object.values(processes).forEach(child => child.kill('SIGKILL'));
    process.exit();
  });
  console.log(port, cliPort);
}

main();
