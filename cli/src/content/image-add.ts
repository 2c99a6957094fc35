import { basename } from 'node:path';
import type { Command } from 'commander';
import { IMAGE_BYTES_MAX, uploadImage } from '@countersign/contracts';
import { clientCommand, connect, type ClientFlags } from '../frame/connect.ts';
import { print } from '../frame/output.ts';
import { bytesOf, checkUpload } from '../frame/read-file.ts';

export function define(command: Command): void {
  clientCommand(command, 'image add cover.png')
    .argument('<file>', 'a PNG, JPEG, GIF or BMP of at most 10 MiB')
    .action(async (path: string, flags: ClientFlags) => {
      checkUpload(path, IMAGE_BYTES_MAX, 'Make the picture smaller.');
      const body = { name: basename(path).slice(-200).toWellFormed(), data: bytesOf(path).toString('base64') };
      print(flags, await connect(flags).call(uploadImage, { body }), ({ sha256 }) => sha256);
    });
}
