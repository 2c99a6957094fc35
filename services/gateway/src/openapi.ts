import type { z } from 'zod';
import { problem } from '@countersign/contracts';
import { INFO, schemaOf, type Json } from './api-documents.ts';
import { HTTP_OPERATIONS, type HttpOperation } from './operations.ts';

const BYTES = { 'application/octet-stream': {} };

/** The OpenAPI document, from the same schemas that check each request. */
export function openApiDocument(): Json {
  const paths: Record<string, Json> = {};
  for (const operation of HTTP_OPERATIONS) {
    const { path, method } = operation.http;
    paths[path] = { ...paths[path], [method.toLowerCase()]: describe(operation) };
  }
  return {
    openapi: '3.1.0',
    info: INFO,
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: { Problem: schemaOf(problem, 'output') },
    },
  };
}

function describe({ name, access, input, output, http }: HttpOperation): Json {
  const { params, query, body } = (input as z.ZodObject<Record<string, z.ZodObject>>).shape;
  const content = http.bytes === 'response' ? BYTES : asJson(output, 'output');
  const success = (status: number): Json =>
    status === 204 ? { description: 'No content' } : { description: 'Success', content };
  return {
    operationId: name,
    tags: [name.split('.')[0]],
    summary: http.summary,
    description: access === 'actor' ? undefined : `Needs the ${access} role.`,
    parameters: [...parametersOf(params, 'path'), ...parametersOf(query, 'query')],
    requestBody:
      http.bytes === 'request'
        ? { required: true, content: BYTES }
        : body && { required: true, content: asJson(http.documentedBody ?? body, 'input') },
    responses: {
      ...Object.fromEntries((http.statuses ?? [200]).map((status) => [status, success(status)])),
      default: {
        description: 'A refusal or failure',
        content: { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } },
      },
    },
  };
}

function parametersOf(object: z.ZodObject | undefined, place: 'path' | 'query'): Json[] {
  if (!object) return [];
  const { properties = {}, required = [] } = schemaOf(object, 'input');
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: place,
    required: required.includes(name),
    schema,
  }));
}

function asJson(shape: z.ZodType, io: 'input' | 'output'): Json {
  return { 'application/json': { schema: schemaOf(shape, io) } };
}
