import { Client } from '@countersign/client';
import { createSignInLink, Refusal } from '@countersign/contracts';
import type { Access } from './access.ts';

/** A one-time link to the console, or why there is none: a stack that runs is not stopped for want of it. */
export async function signInLink(access: Access, actor?: string): Promise<string> {
  try {
    return (await new Client(access).call(createSignInLink, { body: { actor } })).url;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return `(no link: ${error.message})`;
  }
}
