import { DAY, MINUTE } from '../core/clock.ts';
import { type Fields, fields, str } from '../core/json.ts';
import { Memory, RateWindow } from '../core/limits.ts';
import type { World } from '../core/server.ts';
import type { Callbacks } from './callbacks.ts';
import { type Draft, type Drafts, showArticle } from './drafts.ts';
import type { WechatSwitches } from './switches.ts';
import { chinaDay, chinaMonth, refuse } from './wire.ts';

export interface MassJob extends Draft {
  id: number;
  key: string;
  /** `all`, or `tag:N`. */
  audience: string;
  /** `awaiting` the admin, `sending`, or the callback's final `Status`. */
  status: string;
  sentCount: number;
}

const FIRST_ID = 3_000_000_001;
const SUCCESS = 'send success';

/** `message/mass/*`: the only way to reach followers. */
export class MassSending {
  readonly jobs: MassJob[] = [];
  readonly #world: World<WechatSwitches>;
  readonly #drafts: Drafts;
  readonly #callbacks: Callbacks;
  readonly #byKey: Memory<MassJob>;
  readonly #minute: RateWindow;

  constructor(world: World<WechatSwitches>, drafts: Drafts, callbacks: Callbacks) {
    this.#world = world;
    this.#drafts = drafts;
    this.#callbacks = callbacks;
    this.#byKey = new Memory(world.clock);
    this.#minute = new RateWindow(world.clock, MINUTE);
  }

  sendAll(body: Fields): Fields {
    const { clock, switches } = this.#world;
    if (!this.#minute.admits(60)) refuse(45011, 'api minute-quota reach limit');
    if (body.msgtype !== 'mpnews') refuse(40008, 'invalid message type');
    if (Buffer.byteLength(str(body.clientmsgid)) > switches.clientMsgIdBytesMax)
      refuse(45067, 'clientmsgid size out of limit');
    const audience = this.#audienceOf(fields(body.filter));
    const draftId = str(fields(body.mpnews).media_id);
    const key = str(body.clientmsgid) || `${audience} ${draftId}`;
    if (switches.repeatCheckedFirst) this.#refuseRepeat(key);
    const { articles } = this.#drafts.find(draftId);
    const at = clock.now();
    const isDayUsed = this.jobs.some(
      (job) => chinaDay(job.at) === chinaDay(at) && ['awaiting', 'sending', SUCCESS].includes(job.status),
    );
    if (switches.account === 'subscription' && isDayUsed) refuse(45028, 'has no masssend quota');
    this.#refuseRepeat(key);

    const job = { id: FIRST_ID + this.jobs.length, at, articles, key, audience, status: 'awaiting', sentCount: 0 };
    this.jobs.push(job);
    this.#byKey.set(key, job, DAY);
    this.#drafts.box.delete(draftId);
    if (switches.massProtection && audience === 'all') {
      clock.after(30 * MINUTE, () => this.#end(job, 'awaiting', 'err(40002)'));
      this.#refuseAwaiting(89505, job);
    }
    this.#start(job);
    return { errcode: 0, errmsg: 'send job submission success', msg_id: job.id, msg_data_id: job.id + 1_000_000 };
  }

  get(body: Fields): Fields {
    const job = this.jobs[Number(body.msg_id) - FIRST_ID] ?? refuse(40059, 'invalid msg id');
    const success = job.sentCount > 0 ? 'SEND_SUCCESS' : this.#world.switches.emptyMassStatus;
    const statuses: Record<string, string> = { awaiting: 'SENDING', sending: 'SENDING', [SUCCESS]: success };
    return { msg_id: job.id, msg_status: statuses[job.status] ?? 'SEND_FAIL' };
  }

  approve(isApproved: boolean): void {
    for (const job of this.jobs.filter(({ status }) => status === 'awaiting')) {
      if (isApproved) this.#start(job);
      else this.#end(job, 'awaiting', 'err(40001)');
    }
  }

  settle(): void {
    for (const job of this.jobs) this.#end(job, 'sending', this.#world.switches.massOutcome);
  }

  #audienceOf(filter: Fields): string {
    if (filter.is_to_all === true) return 'all';
    return this.#world.switches.tagIds.includes(Number(filter.tag_id))
      ? `tag:${str(filter.tag_id)}`
      : refuse(40152, 'invalid group id');
  }

  #refuseAwaiting(errcode: number, job: MassJob): never {
    return refuse(
      errcode,
      'waiting for the admin to confirm',
      this.#world.switches.awaitingReplyHasId ? { msg_id: job.id } : {},
    );
  }

  #refuseRepeat(key: string): void {
    const { clock, switches } = this.#world;
    const first = this.#byKey.get(key);
    if (!first) return;
    if (first.status === 'awaiting') this.#refuseAwaiting(89504, first);
    if (clock.now() - first.at < switches.repeatTooQuickMs) refuse(45066, 'same clientmsgid retry too fast');
    refuse(45065, 'clientmsgid exist', { msg_id: first.id });
  }

  #start(job: MassJob): void {
    const { clock, switches } = this.#world;
    job.status = 'sending';
    clock.after(switches.jobMs, () => this.#end(job, 'sending', switches.massOutcome));
  }

  /** A service account's followers get four a month; later jobs skip them, and still succeed. */
  #reachable(): number {
    const { clock, switches } = this.#world;
    const thisMonth = this.jobs.filter((job) => job.sentCount > 0 && chinaMonth(job.at) === chinaMonth(clock.now()));
    return switches.account === 'service' && thisMonth.length >= 4 ? 0 : switches.followers;
  }

  #end(job: MassJob, from: string, status: string): void {
    if (job.status !== from) return;
    const { clock, posts, switches } = this.#world;
    job.status = status;
    job.sentCount = status === SUCCESS ? this.#reachable() : 0;
    const item = (status === SUCCESS ? job.articles : []).map((article, index) => {
      const url = `http://mp.weixin.qq.com/s/mass-${job.id}-${index + 1}`;
      const post = {
        id: String(job.id),
        at: clock.now(),
        format: 'mass',
        url,
        key: job.key,
        recipients: [job.audience],
      };
      if (job.sentCount > 0) posts.push({ ...post, ...showArticle(article) });
      return { ArticleIdx: index + 1, ArticleUrl: url };
    });
    this.#callbacks.announce({
      Event: 'MASSSENDJOBFINISH',
      MsgID: job.id,
      Status: status,
      TotalCount: switches.followers,
      FilterCount: job.sentCount,
      SentCount: job.sentCount,
      ErrorCount: 0,
      CopyrightCheckResult: { Count: 0, ResultList: {}, CheckState: 1 },
      ArticleUrlResult: { Count: item.length, ResultList: { item } },
    });
  }
}
