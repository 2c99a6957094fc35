import type { z } from 'zod';
import { dispatchTask, FEED_WAIT_S_MAX, getTask, readFeed, sendCommands, sendReceipt } from '@countersign/contracts';
import type { Answer, DispatchCommand, Operation, Page, ReceiptCommand } from '@countersign/contracts';
import type { EventFilter, FeedEvent, TicketAction } from '@countersign/contracts';
import {
  addComment,
  claimTask,
  downloadEvidence,
  heartbeatTask,
  listComments,
  uploadEvidence,
  whoAmI,
} from '@countersign/contracts';
import type { Comment, EvidenceItem, StoredFile, TicketWithEvents } from '@countersign/contracts';
import { batchesOf } from './batches.ts';
import { readJson, send, type CallOptions, type ClientOptions } from './http.ts';
import { newKey } from './keys.ts';
import { requestOf, type Callable, type Input } from './request.ts';

/** Room for the largest file on a slow line. */
const FILE_TIMEOUT_MS = 120_000;

export type Claim = NonNullable<z.input<typeof claimTask.input>['body']>;
export type NewTicket = Omit<DispatchCommand, 'type' | 'run'>;
export type NewReceipt = Omit<ReceiptCommand, 'type' | 'facts' | 'receipt_id'> & { receipt_id?: string };
export type NewCommand = ({ type: 'dispatch' } & NewTicket) | ({ type: 'receipt' } & NewReceipt);
export type MoveDetails = Omit<NewReceipt, 'task_code' | 'action' | 'expected_seq'>;

/** A ticket as its caller last saw it. Any ticket will do, and so will the answer to a move. */
export interface Seen {
  readonly task_code: string;
  readonly seq: number;
}
export type Moved = Answer & Seen & Required<Pick<Answer, 'status'>>;

/** The HTTP API, typed by the contracts. Each method throws a `Refusal` for any answer but success. */
export class Client {
  readonly #options: ClientOptions;

  constructor(options: ClientOptions = {}) {
    this.#options = options;
  }

  /** Any operation of the API. */
  async call<In extends z.ZodType, Out extends z.ZodType>(
    operation: Operation<In, Out>,
    input: z.input<In>,
    options: CallOptions = {},
  ): Promise<z.output<Out>> {
    return (await this.request(operation, input as Input, options)) as z.output<Out>;
  }

  /** The same without types, for an operation that is chosen at run time. */
  async request(operation: Callable, input: Input, options?: CallOptions): Promise<unknown> {
    return send(this.#options, { ...requestOf(operation, input), ...options }, readJson);
  }

  /** Every item of a list, a page at a time. `limit` is the size of a page. */
  async *items<In extends z.ZodType, Out extends z.ZodType<Page<unknown>>>(
    operation: Operation<In, Out>,
    input: z.input<In>,
    options?: CallOptions,
  ): AsyncGenerator<z.output<Out>['items'][number]> {
    let { query } = input as Input;
    for (;;) {
      const page = await this.call(operation, { ...(input as Input), query } as z.input<In>, options);
      yield* page.items as z.output<Out>['items'][number][];
      if (!page.next_cursor) return;
      query = { ...query, cursor: page.next_cursor };
    }
  }

  ticket(task_code: string, options?: CallOptions): Promise<TicketWithEvents> {
    return this.call(getTask, { params: { task_code } }, options);
  }

  async dispatch(ticket: NewTicket, options?: CallOptions): Promise<Moved> {
    return (await this.call(dispatchTask, { body: ticket }, options)) as Moved;
  }

  /** Makes one move, which is refused with `stale_seq` if the ticket has moved since it was `seen`. */
  async act(seen: Seen, action: TicketAction, details: MoveDetails = {}, options?: CallOptions): Promise<Moved> {
    const body = { ...details, action, receipt_id: details.receipt_id ?? newKey(), expected_seq: seen.seq };
    return (await this.call(sendReceipt, { params: { task_code: seen.task_code }, body }, options)) as Moved;
  }

  /**
   * What to `act` on with a receipt id of your own: the ticket as it is now or, if that receipt has been applied, as it
   * was just before, so that the repeat says what the first attempt said. Other actors may use the same id.
   */
  async seenFor(task_code: string, receipt: Pick<NewReceipt, 'receipt_id' | 'actor'>): Promise<Seen> {
    const { seq, events } = await this.ticket(task_code);
    const namesakes = events.filter(({ receipt_id }) => receipt_id === receipt.receipt_id);
    const actor = receipt.actor ?? (namesakes.length > 0 ? (await this.call(whoAmI, {})).id : undefined);
    const first = namesakes.find((event) => event.actor === actor);
    return { task_code, seq: first ? first.seq - 1 : seq };
  }

  /** Starts the caller's next ticket, or gives null. */
  claim(claim: Claim = {}, options?: CallOptions): Promise<TicketWithEvents | null> {
    return this.call(claimTask, { body: { ...claim, key: claim.key ?? newKey() } }, options);
  }

  /** Renews the lease of this claim; refused once the ticket has passed to another. */
  heartbeat({ task_code, seq }: Seen, options?: CallOptions): Promise<Seen & { lease_expires_at: string | null }> {
    return this.call(heartbeatTask, { params: { task_code }, body: { expected_seq: seq } }, options);
  }

  comment(task_code: string, text: string, options?: CallOptions): Promise<Comment> {
    return this.call(addComment, { params: { task_code }, body: { text, comment_id: newKey() } }, options);
  }

  /** Oldest first. */
  async comments(task_code: string, options?: CallOptions): Promise<Comment[]> {
    const all: Comment[] = [];
    for await (const one of this.items(listComments, { params: { task_code }, query: { limit: 1000 } }, options))
      all.push(one);
    return all;
  }

  /** Stores a file, and gives the item that cites it in a move's `evidence`. */
  async upload(name: string, content: Uint8Array, options?: CallOptions): Promise<EvidenceItem> {
    const body = { type: 'application/octet-stream', content };
    const request = { ...requestOf(uploadEvidence, {}), body, timeoutMs: FILE_TIMEOUT_MS, ...options };
    return { kind: 'upload', name, sha256: (await send(this.#options, request, readJson<StoredFile>)).sha256 };
  }

  /** Calls an operation whose body is a file, such as an import. */
  async sendFile<In extends z.ZodType, Out extends z.ZodType>(
    operation: Operation<In, Out>,
    input: z.input<In>,
    content: Uint8Array,
    options?: CallOptions,
  ): Promise<z.output<Out>> {
    const body = { type: 'application/octet-stream', content };
    return send(this.#options, { ...requestOf(operation, input as Input), body, ...options }, readJson<z.output<Out>>);
  }

  async download(sha256: string, options?: CallOptions): Promise<Uint8Array> {
    const request = { ...requestOf(downloadEvidence, { params: { sha256 } }), timeoutMs: FILE_TIMEOUT_MS, ...options };
    return new Uint8Array(await send(this.#options, request, (response) => response.arrayBuffer()));
  }

  /** Any number of commands, in order and in batches. A refused one is an answer like the rest, and is not thrown. */
  async send(commands: Iterable<NewCommand> | AsyncIterable<NewCommand>, options?: CallOptions): Promise<Answer[]> {
    const answers: Answer[] = [];
    for await (const batch of batchesOf(commands)) {
      const body = batch.map((one) =>
        one.type === 'receipt' ? { ...one, receipt_id: one.receipt_id ?? newKey() } : one,
      );
      answers.push(...(await this.call(sendCommands, { body }, options)));
    }
    return answers;
  }

  /**
   * Committed events in order, without end, from after `cursor` or else from the first read. Once it has reached the
   * server it waits out any outage and misses nothing. Keep each event's `cursor` to resume after a restart.
   */
  async *events(from: EventFilter & { cursor?: string } = {}, options?: CallOptions): AsyncGenerator<FeedEvent> {
    const patient = new Client({ ...this.#options, retryMs: Infinity });
    const query = { ...from, cursor: from.cursor ?? 'now', actions: from.actions?.join(','), limit: 1000 };
    // No wait yet: were this request lost and repeated, `now` would have moved.
    let page = await this.call(readFeed, { query }, options);
    for (;;) {
      yield* page.items;
      page = await patient.call(
        readFeed,
        { query: { ...query, cursor: page.next_cursor, wait_s: FEED_WAIT_S_MAX } },
        options,
      );
    }
  }
}
