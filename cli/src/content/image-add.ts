import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Command } from 'commander';
import { IMAGE_BYTES_MAX, uploadImage } from '@countersign/contracts';
import { clientCommand, connect, type ClientFlags } from '../frame/connect.ts';
import { UsageError } from '../frame/exit.ts';
import { print } from '../frame/output.ts';

export function define(command: Command): void {
  clientCommand(command, 'image add cover.png')
    .argument('<file>', 'a PNG, JPEG, GIF or BMP of at most 10 MiB')
    .action(async (path: string, flags: ClientFlags) => {
      const cannotOpen = ({ message }: Error): never => {
        throw new UsageError(`Cannot open ${path} (${message}). Check its path and permissions.`);
      };
      const file = await stat(path).catch(cannotOpen);
      if (!file.isFile() || file.size > IMAGE_BYTES_MAX) throw new UsageError('Give an image file of at most 10 MiB.');
      const body = {
        name: basename(path).slice(-200).toWellFormed(),
        data: await readFile(path, 'base64').catch(cannotOpen),
      };
      print(flags, await connect(flags).call(uploadImage, { body }), ({ sha256 }) => sha256);
    });
}
