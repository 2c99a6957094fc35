import type { Command } from 'commander';
import { clientCommand, connect, type ClientFlags } from '../frame/connect.ts';
import { UsageError } from '../frame/exit.ts';
import { print } from '../frame/output.ts';
import { saveFile } from '../frame/save-file.ts';

export function define(command: Command): void {
  command
    .argument('<sha256>', 'as `task view` shows it')
    .option('-o, --output <file>', 'where to save it (default: standard output)');
  clientCommand(command, 'task download SHA256 --output report.pdf').action(
    async (sha256: string, flags: ClientFlags & { output?: string }) => {
      const { output: file } = flags;
      if (!file && process.stdout.isTTY) throw new UsageError('Give --output, or pipe the file into another program.');
      const bytes = await connect(flags).download(sha256.replace(/^sha256:/, ''));
      if (!file) return void process.stdout.write(bytes);
      await saveFile(file, [bytes]);
      print(flags, { file, bytes: bytes.length }, () => `Saved ${bytes.length} bytes as ${file}.`);
    },
  );
}
