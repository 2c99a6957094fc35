// Runs docker-compose.yml with no engine. Commands and environments are the file's own, but for what an engine
// provides: each container is a loopback address of its own, and each volume a folder.
import { spawn, type ChildProcess } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { connect, createServer, type Server } from 'node:net';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream';
import { parse } from 'yaml';
import { findProgram } from '@countersign/cli/stack';

const ROOT = join(import.meta.dirname, '../..');

function readCompose(variables: Record<string, string>): Record<string, any> {
  let text = readFileSync(join(ROOT, 'docker-compose.yml'), 'utf8');
  // Innermost first, since a default may hold a variable.
  for (let before = ''; before !== text;) {
    before = text;
    text = text.replace(/\$\{(\w+):-([^${}]*)\}/g, (_all, name, fallback) => variables[name] ?? (fallback || "''"));
  }
  return parse(
    text.replaceAll('$$', () => '$'),
    { merge: true },
  ).services;
}

/** Lays out what the Dockerfile's last stage copies and links, and gives its entry point. */
function buildImage(image: string): string[] {
  const dockerfile = readFileSync(join(ROOT, 'deploy/Dockerfile'), 'utf8');
  for (const [, from, to] of dockerfile.matchAll(/^COPY --from=build \/src\/(\S+) (\S+)$/gm))
    cpSync(join(ROOT, from!), join(image, to!), { recursive: true });
  for (const [, target, link] of dockerfile.matchAll(/ln -s (\S+) (\S+)/g)) {
    mkdirSync(dirname(join(image, link!)), { recursive: true });
    symlinkSync(join(image, target!), join(image, link!));
  }
  return JSON.parse(/^ENTRYPOINT (.*)$/m.exec(dockerfile)![1]!);
}

export async function containersIn(home: string, variables: Record<string, string>) {
  const services = readCompose(variables);
  const names = Object.keys(services);
  const entrypoint = buildImage(join(home, 'image'));
  // The image's apt packages are this machine's.
  const nats = await findProgram('nats-server', () => {});
  const PATH = [join(home, 'image/usr/local/bin'), dirname(process.execPath), nats.bin, process.env.PATH].join(':');
  const network = `127.${randomInt(1, 255)}.${randomInt(1, 255)}`;
  const addressOf = (name: string) => `${network}.${names.indexOf(name) + 2}`;
  const children: ChildProcess[] = [];
  const forwarders: Server[] = [];

  /** A path or address, as it is on this machine for that container. */
  function place(name: string, text: string): string {
    const mounts = (services[name].volumes ?? []).map((mount: any) =>
      typeof mount === 'string' ? mount.split(':') : [mount.source, mount.target],
    );
    for (const [source, target] of mounts) {
      mkdirSync(join(home, source), { recursive: true });
      text = text.replace(new RegExp(`(?<=^|=)${target}`), join(home, source));
    }
    const host = new RegExp(`(?<=^|[=/])(${names.join('|')})(?=:\\d)|(?<=host=)(${names.join('|')})$`);
    return text.replace(host, addressOf).replace('0.0.0.0', addressOf(name));
  }

  function launch(name: string, words: string[]) {
    const settings = Object.entries<string>(services[name].environment ?? {});
    const env = Object.fromEntries(settings.map(([key, value]) => [key, place(name, String(value))]));
    const [program, ...args] = words.map((word) => place(name, word));
    const child = spawn(program!, args, { cwd: '/', env: { PATH, HOME: process.env.HOME, ...env } });
    children.push(child);
    const run = { child, output: '', ended: once(child, 'close').then(([code]) => ({ code, output: run.output })) };
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding('utf8').on('data', (text) => (run.output += text));
    return run;
  }

  async function forward(from: [string, number], to: [string, number]) {
    const server = createServer({ noDelay: true }, (socket) =>
      pipeline(socket, connect({ host: to[0], port: to[1], noDelay: true }), socket, () => socket.destroy()),
    );
    forwarders.push(server);
    await once(server.listen(from[1], from[0]), 'listening');
  }

  return {
    services,
    addressOf,
    place,
    forward,
    /** `docker compose run`, or `up` with no command. */
    start: (name: string, command: string[] = services[name].command) =>
      launch(name, [...(services[name].entrypoint ?? entrypoint), ...command]),
    exec: (name: string, ...words: string[]) => launch(name, words).ended,
    async isHealthy(name: string) {
      const [, ...check] = services[name].healthcheck.test as string[];
      return (
        (
          await launch(
            name,
            check.map((word) => word.replace('127.0.0.1', addressOf(name))),
          ).ended
        ).code === 0
      );
    },
    async publishPorts(name: string) {
      for (const [host, outside, inside] of services[name].ports.map((ports: string) => ports.split(':')))
        await forward([host, Number(outside)], [addressOf(name), Number(inside)]);
    },
    async stop() {
      const left = children.filter((child) => child.exitCode === null && child.signalCode === null);
      for (const child of left) child.kill('SIGKILL');
      await Promise.all(left.map((child) => once(child, 'close')));
      for (const server of forwarders) server.close();
    },
  };
}
