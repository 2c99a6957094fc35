import { sql } from 'kysely';
import {
  EVIDENCE_ITEMS_MAX,
  findActor,
  name,
  type Caller,
  type ChatLanguage,
  type Command,
  type ReceiptCommand,
} from '@countersign/contracts';
import { call } from '@countersign/messaging';
import { findTicket, type Bot } from './bot.ts';
import { submissionOf } from './describe.ts';
import { heldFiles, holdFiles, releaseFiles } from './files.ts';
import type { Assignment, Move } from './parse.ts';
import type { Message } from './platform.ts';
import { findBinding } from './store.ts';
import { WORDS } from './words.ts';

/** One message from someone who is known. */
export interface Turn {
  readonly bot: Bot;
  readonly message: Message;
  readonly user: string;
  readonly caller: Caller;
  readonly language: ChatLanguage;
  /** The ticket of the message that this one replies to. */
  readonly about?: string;
}

/** The commands for the ledger, or the reason that there are none. */
export type Plan = Command[] | string;

export async function planAssignment({ bot, message, language }: Turn, request: Assignment): Promise<Plan> {
  const parties: { executor?: string; acceptor?: string } = {};
  for (const role of ['executor', 'acceptor'] as const) {
    const handle = request[role];
    if (handle === undefined) continue;
    parties[role] = await actorOf(bot, handle);
    if (!parties[role]) return WORDS[language].unbound(withNames(`@${handle}`, message));
  }
  const { pool, title, description, criteria } = request;
  return [
    {
      type: 'dispatch',
      task_code: await mintCode(bot),
      ...parties,
      pool,
      title: withNames(title, message),
      description: description && withNames(description, message),
      criteria: criteria?.map((line) => withNames(line, message)),
    },
  ];
}

export async function planMove(turn: Turn, { action, code: task_code, text }: Move): Promise<Plan> {
  const { bot, message, user, caller, language, about } = turn;
  const ticket = await findTicket(bot, task_code);
  if (!ticket) return WORDS[language].notFound(task_code);
  const receipt: ReceiptCommand = {
    type: 'receipt',
    task_code,
    receipt_id: message.id,
    action,
    expected_seq: ticket.seq,
  };
  const said = withNames(text, message) || undefined;
  if (action !== 'submit') {
    // A message may arrive hours late, and must not judge work that was handed in after it was written.
    const submission = action === 'accept' || action === 'return' ? submissionOf(ticket) : undefined;
    if (submission && Date.parse(submission.created_at) > message.sentAt) return WORDS[language].stale(task_code);
    return [{ ...receipt, reason: said }];
  }

  const quoted = message.parentId && !about ? await bot.platform.attachmentsOf?.(message.parentId) : undefined;
  await holdFiles(bot, turn, [...message.attachments, ...(quoted ?? [])], task_code);
  const files = await heldFiles(bot, user, task_code);
  if (files.length > EVIDENCE_ITEMS_MAX) {
    // Kept, they would have every later submission refused too.
    await releaseFiles(bot, user, task_code);
    return WORDS[language].tooManyFiles(EVIDENCE_ITEMS_MAX);
  }
  const submit = { ...receipt, evidence_ref: said, evidence: files.length > 0 ? files : undefined };
  const isUnstarted = ['dispatched', 'returned'].includes(ticket.status) && ticket.executor === caller.id;
  if (!isUnstarted || !(said ?? submit.evidence)) return [submit];
  // In a chat, people hand work in without having said that they started it.
  return [
    { ...receipt, receipt_id: `${message.id}:start`, action: 'start' },
    { ...submit, expected_seq: ticket.seq + 1 },
  ];
}

async function actorOf({ service, id }: Bot, handle: string): Promise<string | undefined> {
  const binding = await findBinding(service.sql, id, handle);
  if (binding) return binding.actor;
  return name.safeParse(handle).success ? (await call(service, findActor, { id: handle }))?.id : undefined;
}

function withNames(text: string, { names }: Message): string {
  const known = new Map(Object.entries(names));
  return text.replace(/(?<=@)\w+/g, (id) => known.get(id) ?? id);
}

/** Other interfaces may have used such codes too. The step doubles, so that a long run of them is passed quickly. */
async function mintCode(bot: Bot): Promise<string> {
  for (let step = 1; ; step *= 2) {
    const { rows } = await sql<{ last: number }>`update chat_counter set last = last + ${step} returning last`.execute(
      bot.service.sql,
    );
    const code = `T-${rows[0]?.last}`;
    if (!(await findTicket(bot, code))) return code;
  }
}
