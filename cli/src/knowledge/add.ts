import {
  documentId,
  DOCUMENTS_PER_PUT_MAX,
  explainIssues,
  KNOWLEDGE_CHARS_MAX,
  type EmbeddingWarning,
  type NewDocument,
  type SavedDocument,
} from '@countersign/contracts';
import { readDocument, UnreadableFile } from '@countersign/documents';
import { messageOf } from '@countersign/telemetry';
import { findFiles } from './find-files.ts';

/** Well under a request's limit, so that progress moves and the server indexes while the next files are read. */
const BATCH_CHARS = KNOWLEDGE_CHARS_MAX / 4;

export interface AddReport {
  readonly documents: SavedDocument[];
  readonly failures: { path: string; reason: string }[];
  readonly warnings: string[];
  /** Files in folders that are not documents. */
  readonly ignored: string[];
}

export interface AddOptions {
  readonly prefix?: string;
  save(documents: NewDocument[]): Promise<{ items: SavedDocument[]; warning?: EmbeddingWarning }>;
  progress?(done: number, total: number): void;
}

/** Reads files and folders into a collection. A file that cannot be read is reported, and holds up no other. */
export async function addFiles(paths: readonly string[], options: AddOptions): Promise<AddReport> {
  const { files, others, failures } = await findFiles(paths);
  const report: AddReport = { documents: [], failures, warnings: [], ignored: others };

  async function* batches(): AsyncGenerator<NewDocument[]> {
    let batch: NewDocument[] = [];
    let chars = 0;
    for (const [index, { path, id }] of files.entries()) {
      options.progress?.(index, files.length);
      const document = await read(path, `${options.prefix ?? ''}${id}`, report);
      if (!document) continue;
      if (batch.length === DOCUMENTS_PER_PUT_MAX || (batch.length > 0 && chars + document.text.length > BATCH_CHARS)) {
        yield batch;
        [batch, chars] = [[], 0];
      }
      batch.push(document);
      chars += document.text.length;
    }
    if (batch.length > 0) yield batch;
  }

  const reading = batches();
  for (let next = await reading.next(); !next.done;) {
    const [{ items, warning }, following] = await Promise.all([options.save(next.value), reading.next()]);
    report.documents.push(...items);
    if (warning && !report.warnings.includes(warning.detail)) report.warnings.push(warning.detail);
    next = following;
  }
  return report;
}

async function read(path: string, id: string, { failures, warnings }: AddReport): Promise<NewDocument | undefined> {
  try {
    const { error } = documentId.safeParse(id);
    if (error) throw new UnreadableFile(`Its path makes no id (${explainIssues(error)}). Add it from a nearer folder.`);
    const { title, text, note } = await readDocument(path);
    if (note) warnings.push(`${path}: ${note}`);
    return { id, title, text };
  } catch (error) {
    const reason =
      error instanceof UnreadableFile
        ? error.message
        : `Cannot read it (${messageOf(error)}). Check its permissions, or save it again.`;
    failures.push({ path, reason });
    return undefined;
  }
}
