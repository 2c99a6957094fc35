import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

export type Link = Awaited<ReturnType<typeof startLink>>;

/** A loopback relay to one of our own servers, which can be cut or held up. */
export async function startLink(targetPort: number) {
  const sockets = new Set<Socket>();
  let state: 'open' | 'cut' | 'held' = 'open';

  function relay(from: Socket, to: Socket) {
    sockets.add(from);
    from.on('data', (bytes) => to.write(bytes));
    from.on('error', () => to.destroy());
    from.on('close', () => (sockets.delete(from), to.end()));
    if (state === 'held') from.pause();
  }

  const server = createServer({ noDelay: true }, (near) => {
    if (state === 'cut') return void near.destroy();
    const far = connect({ host: '127.0.0.1', port: targetPort, noDelay: true });
    relay(near, far);
    relay(far, near);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');

  function become(next: typeof state) {
    state = next;
    for (const socket of sockets) {
      if (next === 'cut') socket.resetAndDestroy();
      else if (next === 'held') socket.pause();
      else socket.resume();
    }
  }

  return { port: (server.address() as AddressInfo).port, become, close: () => (become('cut'), server.close()) };
}
