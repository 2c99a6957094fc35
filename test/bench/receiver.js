// The loopback receiver of the delivery workload, in a process of its own and the same for every contestant.
import { createServer } from 'node:http';

const published = new Set();
const tally = { posts: 0, lookUps: 0 };

const server = createServer((request, response) => {
  const chunks = [];
  request.on('data', (chunk) => chunks.push(chunk));
  request.on('end', () => {
    response.setHeader('content-type', 'application/json');
    if (request.method === 'POST') {
      const { type, key } = JSON.parse(Buffer.concat(chunks).toString());
      if (type === 'post') tally.posts++;
      if (type === 'post') published.add(key);
      return response.end('{"received":true}');
    }
    const key = request.url.slice('/status/'.length);
    if (!published.has(key)) return response.writeHead(404).end();
    tally.lookUps++;
    return response.end(`{"status":"published","url":"https://posts.example/${key}"}`);
  });
});
server.keepAliveTimeout = 120_000;
server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }, () =>
  process.send(`http://127.0.0.1:${server.address().port}`),
);
process
  .on('message', () => process.send({ ...tally, distinct: published.size }))
  .on('disconnect', () => process.exit());
