import type { Command } from 'commander';
import { explainIssues, name, putDocuments } from '@countersign/contracts';
import { clientCommand, connect, type ClientFlags } from '../frame/connect.ts';
import { EXIT, UsageError } from '../frame/exit.ts';
import { print, progress } from '../frame/output.ts';
import { addFiles, type AddReport } from './add.ts';

export function define(command: Command): void {
  clientCommand(command, 'knowledge add handbook docs/ 价格表.pdf')
    .argument('<collection>', 'made if it is new')
    .argument('<paths...>', 'Markdown, text, HTML, PDF and DOCX files, or folders of them')
    .option('--prefix <text>', "put before each document's id, which is its path")
    .action(async (collection: string, paths: string[], flags: ClientFlags & { prefix?: string }) => {
      const { error } = name.safeParse(collection);
      if (error) throw new UsageError(`The collection comes first, and its name ${explainIssues(error)}.`);
      const client = connect(flags);
      const report = await addFiles(paths, {
        prefix: flags.prefix,
        save: (documents) => client.call(putDocuments, { params: { collection }, body: { documents } }),
        progress: (done, total) => progress(`Reading file ${done + 1} of ${total}`),
      }).finally(() => progress(''));
      print(flags, report, summary);
      if (report.failures.length > 0 || report.documents.length === 0) process.exitCode = EXIT.failed;
    });
}

function summary({ documents, failures, warnings, ignored }: AddReport): string {
  const count = (wanted: string): string => `${documents.filter(({ outcome }) => outcome === wanted).length} ${wanted}`;
  return [
    ...warnings,
    ...failures.map(({ path, reason }) => `${path}: ${reason}`),
    ignored.length > 0 && `Files that are not documents, such as ${ignored[0]}: ${ignored.length}.`,
    `Documents: ${count('created')}, ${count('replaced')}, ${count('unchanged')}, ${failures.length} failed.`,
  ]
    .filter(Boolean)
    .join('\n');
}
