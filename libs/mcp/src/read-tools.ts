import { z } from 'zod';
import { explainRun, getInbox, hasScope, previewSchedule, Refusal, whoAmI } from '@countersign/contracts';
import { standingNow, wholeOf, withoutBlanks } from './ticket-view.ts';
import { OPENING_MOVES, tool, type Tool } from './tool.ts';

const INBOX_PAGE = 20;
const EVIDENCE_PAGE_CHARS = 20_000;

const task_code = z.string();

export const READ_TOOLS: Readonly<Record<string, Tool>> = {
  whoami: tool({
    description: 'Your actor id, roles and pools.',
    input: z.strictObject({}),
    readOnly: true,
    async run(client) {
      const { id, kind, roles, pools, scopes } = await client.call(whoAmI, {});
      const needs = { inbox: 'read', claim: 'work', create_ticket: 'request' } as const;
      const next_moves = OPENING_MOVES.filter((move) => hasScope({ scopes }, needs[move.tool as keyof typeof needs]));
      return { id, kind, roles, pools, scopes, next_moves };
    },
  }),

  inbox: tool({
    description: 'Tickets that wait for your move, and those that you could claim from your pools.',
    input: z.strictObject({ cursor: z.string().optional().describe('next_cursor of the last answer') }),
    readOnly: true,
    async run(client, { cursor }) {
      const [own, pooled] = await Promise.all([
        client.call(getInbox, { query: { cursor, limit: INBOX_PAGE } }),
        client.call(getInbox, { query: { pooled: true, limit: 5 } }),
      ]);
      const [tickets, claimable] = [own, pooled].map(({ items }) =>
        items.map(({ task_code: code, title, status, seq, due_at }) =>
          withoutBlanks({ task_code: code, title, status, seq, due_at }),
        ),
      );
      const canClaim = [...own.items, ...pooled.items].some(
        ({ status }) => status === 'dispatched' || status === 'returned',
      );
      const next_moves = [
        ...(own.items.length > 0 ? [{ tool: 'get_ticket' }] : []),
        ...(canClaim ? [{ tool: 'claim' }] : []),
        { tool: 'create_ticket' },
      ];
      return { tickets, next_cursor: own.next_cursor, claimable, next_moves };
    },
  }),

  get_ticket: tool({
    description: 'A ticket: what it asks, its latest events, evidence and comments, its seq and your moves.',
    input: z.strictObject({ task_code }),
    readOnly: true,
    run: async (client, input) => wholeOf(client, await client.ticket(input.task_code)),
  }),

  read_evidence: tool({
    description: "The text of a ticket's evidence of kind upload.",
    input: z.strictObject({ task_code, sha256: z.string(), offset: z.number().min(0).optional() }),
    readOnly: true,
    async run(client, { task_code: code, sha256, offset = 0 }) {
      const text = new TextDecoder().decode(await client.download(sha256));
      if (text.includes('\0'))
        throw new Refusal(400, 'not_text', `It is not text. Run: countersign task download ${sha256}`);
      const end = offset + EVIDENCE_PAGE_CHARS;
      return {
        text: text.slice(offset, end).toWellFormed(),
        next_offset: end < text.length ? end : null,
        ...(await standingNow(client, code)),
      };
    },
  }),

  preview_schedule: tool({
    description: 'A cron expression in words, with its next times. Saves nothing.',
    input: z.strictObject({
      cron: z.string(),
      timezone: z.string().describe('IANA, such as Asia/Shanghai'),
      dialect: z.enum(['unix', 'quartz']).optional(),
      calendar: z.enum(['cn_workdays', 'cn_days_off']).optional(),
      count: z.number().optional(),
    }),
    readOnly: true,
    run: async (client, body) => ({ ...(await client.call(previewSchedule, { body })), next_moves: OPENING_MOVES }),
  }),

  explain_run: tool({
    description: 'Why a scheduled post (a ticket whose code starts with run:) stands where it does, and what to do.',
    input: z.strictObject({ task_code }),
    readOnly: true,
    async run(client, params) {
      const explanation = await client.call(explainRun, { params });
      return { ...withoutBlanks(explanation), next_moves: (await standingNow(client, params.task_code)).next_moves };
    },
  }),
};
