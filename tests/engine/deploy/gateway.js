'use strict';
// A proxy on 127.0.0.1 that leads every name to one local server. Port 443 gets TLS, with server.pem from this folder.
// Prints its port, and ends when standard input closes. Argument: the server's port.
const fs = require('fs');
const http = require('http');
const net = require('net');
const tls = require('tls');

const server = { host: '127.0.0.1', port: Number(process.argv[2]) };

function relay(socket) {
  const onward = net.connect(server);
  for (const end of [socket, onward]) end.on('error', () => socket.destroy());
  socket.pipe(onward).pipe(socket);
}

const secure = tls.createServer({ key: fs.readFileSync('server.key'), cert: fs.readFileSync('server.pem') }, relay);
const proxy = http.createServer((request, response) => {
  const { pathname, search } = new URL(request.url);
  const { method, headers } = request;
  request.pipe(http.request({ ...server, path: pathname + search, method, headers }, answer => {
    answer.pipe(response.writeHead(answer.statusCode, answer.headers));
  }));
});
proxy.on('connect', (request, socket) => {
  socket.write('HTTP/1.1 200 OK\r\n\r\n');
  if (request.url.endsWith(':443')) secure.emit('connection', socket);
  else relay(socket);
});
proxy.listen(0, server.host, () => console.log(proxy.address().port));
process.stdin.resume().on('end', () => process.exit());
