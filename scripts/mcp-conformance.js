// Runs the MCP conformance scenarios that apply to a server with only tools. The suite needs Node 24.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, request } from 'node:http';

const SUITE = '@modelcontextprotocol/conformance@0.1.16';
const SCENARIOS = ['server-initialize', 'ping', 'tools-list', 'dns-rebinding-protection'];

const { COUNTERSIGN_URL: url, COUNTERSIGN_TOKEN: token } = process.env;
if (!url || !token) throw new Error('Start `countersign up`, and run `eval "$(countersign env)"` first.');

// The suite cannot send a token, so this adds one and changes nothing else.
const proxy = createServer((incoming, outgoing) => {
  const headers = { ...incoming.headers, authorization: `Bearer ${token}` };
  const passed = request(`${url}/mcp`, { method: incoming.method, headers }, (answer) =>
    answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
  );
  incoming.pipe(passed.on('error', (error) => outgoing.destroy(error)));
});
await once(proxy.listen(0, '127.0.0.1'), 'listening');

for (const scenario of SCENARIOS) {
  const target = ['--url', `http://127.0.0.1:${proxy.address().port}/mcp`, '--scenario', scenario];
  const [status] = await once(spawn('npx', ['--yes', SUITE, 'server', ...target], { stdio: 'inherit' }), 'exit');
  if (status !== 0) process.exitCode = 1;
}
proxy.close();
