import type { z } from 'zod';
import type { Client } from '@countersign/client';
import type { TicketAction } from '@countersign/contracts';

export interface NextMove {
  readonly tool: string;
  readonly action?: TicketAction;
  readonly task_code?: string;
}

export interface Answer {
  readonly next_moves: readonly NextMove[];
  readonly [member: string]: unknown;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  readonly description: string;
  readonly input: Input;
  readonly readOnly?: true;
  run(client: Client, input: z.output<Input>): Promise<Answer>;
}

export function tool<Input extends z.ZodObject>(definition: Tool<Input>): Tool {
  return definition;
}

/** What a caller can do when no ticket is in question. */
export const OPENING_MOVES: readonly NextMove[] = [{ tool: 'inbox' }, { tool: 'claim' }, { tool: 'create_ticket' }];
