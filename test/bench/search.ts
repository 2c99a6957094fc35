// Recall and speed of keyword search, through the HTTP API. docs/reference/knowledge.md gives the method.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { startSystem } from '../support/system.ts';

const PASSAGES = 100_000;
const DOCUMENTS_PER_REQUEST = 1000;
/** Three bytes each, so that a document is one passage. */
const DOCUMENT_CHARS_MAX = 480;
const GOALS = { recallAt1: 0.985, recallAt5: 0.997, p95Ms: 50 };

const folder = process.argv[2];
if (!folder) {
  console.error(
    'Give the folder that holds passages.jsonl and questions.jsonl; docs/reference/knowledge.md describes them.',
  );
  process.exit(2);
}
const read = (name: string): any[] =>
  readFileSync(join(folder, name), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const [passages, questions] = [read('passages.jsonl'), read('questions.jsonl')];
const system = await startSystem();

async function fill(collection: string, documents: object[]) {
  const started = performance.now();
  for (let at = 0; at < documents.length; at += DOCUMENTS_PER_REQUEST) {
    await system.admin.ok('POST', `/v1/knowledge/${collection}/documents`, {
      documents: documents.slice(at, at + DOCUMENTS_PER_REQUEST),
    });
  }
  const seconds = (performance.now() - started) / 1000;
  console.log(
    `${(await system.admin.get(`/v1/knowledge/${collection}`)).passages} passages indexed in ${seconds.toFixed(1)} s`,
  );
}

async function askAll(collection: string) {
  const ranks: number[] = [];
  const times: number[] = [];
  for (const { question, passage_id } of questions) {
    const started = performance.now();
    const { items } = await system.admin.ok('POST', `/v1/knowledge/${collection}/search`, {
      query: question,
      limit: 5,
    });
    times.push(performance.now() - started);
    ranks.push(items.findIndex(({ document_id }) => document_id === passage_id) + 1);
  }
  const recallAt = (k: number) => ranks.filter((rank) => rank > 0 && rank <= k).length / ranks.length;
  const quantile = (share: number) => times.toSorted((a, b) => a - b)[Math.floor(share * times.length)]!;
  console.log(
    `  search: first ${times[0]!.toFixed(0)} ms, p50 ${quantile(0.5).toFixed(1)} ms, p95 ${quantile(0.95).toFixed(1)} ms`,
  );
  return { recallAt1: recallAt(1), recallAt5: recallAt(5), p95Ms: quantile(0.95) };
}

/** The same sentences, drawn again at random: every term of a question is then in many passages. */
function manyDocuments() {
  const sentences = passages.flatMap(({ text }) => text.split(/(?<=。)/));
  return fc
    .sample(fc.noBias(fc.array(fc.nat(sentences.length - 1), { minLength: 12, maxLength: 12 })), {
      seed: 5,
      numRuns: PASSAGES,
    })
    .map((drawn, n) => ({
      id: String(n),
      title: passages[n % passages.length].title,
      text: Array.from(drawn.map((index) => sentences[index]).join(''))
        .slice(0, DOCUMENT_CHARS_MAX)
        .join(''),
    }));
}

try {
  await fill('real', passages);
  const { recallAt1, recallAt5 } = await askAll('real');
  console.log(`  ${questions.length} questions: recall@1 ${recallAt1.toFixed(4)}, recall@5 ${recallAt5.toFixed(4)}`);
  await fill('large', manyDocuments());
  const { p95Ms } = await askAll('large');
  if (recallAt1 < GOALS.recallAt1 || recallAt5 < GOALS.recallAt5 || p95Ms >= GOALS.p95Ms) {
    console.error(`Short of the goals: ${JSON.stringify(GOALS)}`);
    process.exitCode = 1;
  }
} finally {
  await system.stop();
}
