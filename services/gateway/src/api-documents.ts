import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import manifest from '../../../package.json' with { type: 'json' };

export type Json = Record<string, unknown>;

export const INFO = { title: 'Countersign', version: manifest.version, description: manifest.description };

/** Serves a description of the API, which is built when it is first asked for. */
export function routeApiDocument(app: FastifyInstance, path: string, build: () => Json): void {
  let text: string | undefined;
  app.get(path, (_request, reply) => reply.type('application/json').send((text ??= JSON.stringify(build()))));
}

export function schemaOf(shape: z.ZodType, io: 'input' | 'output', target?: 'draft-7'): z.core.JSONSchema.BaseSchema {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(shape, { io, target, unrepresentable: 'any' });
  return schema;
}
