import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, type AddressInfo, type Socket } from 'node:net';
import { join } from 'node:path';
import { createServer } from 'node:tls';

const [OFFSET_COMMIT, SASL_HANDSHAKE, API_VERSIONS, SASL_AUTHENTICATE] = [8, 17, 18, 36];

const int16 = (value: number) => Buffer.from([value >> 8, value]);
const int32 = (value: number) => Buffer.from([value >> 24, value >> 16, value >> 8, value]);
const frame = (...parts: Buffer[]) => Buffer.concat([int32(Buffer.concat(parts).length), ...parts]);

function onFrames(socket: Socket, handle: (body: Buffer) => void) {
  let pending = Buffer.alloc(0);
  socket.on('data', (bytes: Buffer) => {
    pending = Buffer.concat([pending, bytes]);
    while (pending.length >= 4 && pending.length >= 4 + pending.readInt32BE()) {
      const end = 4 + pending.readInt32BE();
      handle(pending.subarray(4, end));
      pending = pending.subarray(end);
    }
  });
}

/** Stands before the mock, which has neither TLS nor SASL, and adds both. It can also lose offset commits, or go down. */
export async function startKafkaDoor(mock: string, folder: string, login: { username: string; password: string }) {
  const [keyFile, caFile] = [join(folder, 'key.pem'), join(folder, 'ca.pem')];
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=kafka -addext subjectAltName=IP:127.0.0.1'.split(' ');
  execFileSync('openssl', [...request, '-keyout', keyFile, '-out', caFile], { stdio: 'ignore' });
  const mockPort = Number(mock.split(':')[1]);
  const brokerAt = (port: number) => Buffer.concat([Buffer.from('127.0.0.1'), int32(port)]);
  const door = { losesCommits: false, isDown: false, commits: { lost: 0, passed: 0 } };

  const server = createServer({ key: readFileSync(keyFile), cert: readFileSync(caFile) }, (client) => {
    const broker = connect(mockPort, '127.0.0.1');
    const hangUp = () => [client, broker].forEach((socket) => socket.destroy());
    for (const socket of [client, broker]) socket.on('error', hangUp).on('close', hangUp);
    const versionRequests = new Set<number>();
    let loggedIn = false;

    onFrames(client, (body) => {
      const [api, id] = [body.readInt16BE(), body.subarray(4, 8)];
      if (door.isDown) return hangUp();
      if (api === SASL_HANDSHAKE) return client.write(frame(id, int16(0), int32(1), int16(5), Buffer.from('PLAIN')));
      if (api === SASL_AUTHENTICATE) {
        loggedIn = body.toString().endsWith(`\0${login.username}\0${login.password}`);
        return client.write(frame(id, int16(loggedIn ? 0 : 58), int16(-1), int32(0)));
      }
      if (api === API_VERSIONS) versionRequests.add(id.readInt32BE());
      else if (!loggedIn) return hangUp();
      if (api === OFFSET_COMMIT && door.losesCommits) return door.commits.lost++;
      if (api === OFFSET_COMMIT) door.commits.passed++;
      return broker.write(frame(body));
    });

    onFrames(broker, (body) => {
      const at = body.indexOf(brokerAt(mockPort));
      if (at >= 0) brokerAt(port).copy(body, at);
      if (!versionRequests.has(body.readInt32BE())) return client.write(frame(body));
      const sasl = [SASL_HANDSHAKE, 0, 1, SASL_AUTHENTICATE, 0, 0].map(int16);
      return client.write(frame(body.subarray(0, 6), int32(body.readInt32BE(6) + 2), ...sasl, body.subarray(10)));
    });
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const { port } = server.address() as AddressInfo;
  return Object.assign(door, { address: `127.0.0.1:${port}`, caFile });
}
