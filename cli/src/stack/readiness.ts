import { get } from 'node:http';
import { json } from 'node:stream/consumers';

/** Whether every service answers. Kafka is not ours to start, so its absence is told and holds up nothing. */
export async function isServing(url: string, say: (line: string) => void): Promise<boolean> {
  const { status, causes } = await askReadiness(url).catch(() => ({ status: 'unreachable', causes: undefined }));
  if (status === 'ok') return true;
  if (!causes?.every((cause) => cause === 'kafka_consumer_stopped')) return false;
  say('Kafka does not answer. All else works, and task-service keeps trying; its log has the cause.');
  return true;
}

/** Through `node:http`, since loading `fetch` would cost the supervisor some 15 MB for good. */
function askReadiness(url: string): Promise<{ status: unknown; causes?: string[] }> {
  return new Promise((resolve, reject) => {
    get(`${url}/readyz`, { agent: false, signal: AbortSignal.timeout(5000) }, (response) =>
      resolve(json(response) as ReturnType<typeof askReadiness>),
    ).on('error', reject);
  });
}
