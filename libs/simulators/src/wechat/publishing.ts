import { type Fields, str } from '../core/json.ts';
import type { World } from '../core/server.ts';
import { randomId } from '../core/text.ts';
import type { Callbacks } from './callbacks.ts';
import { type Draft, type Drafts, showArticle, toNews } from './drafts.ts';
import type { WechatSwitches } from './switches.ts';
import { OK, pageOf, refuse } from './wire.ts';

export interface PublishJob extends Draft {
  id: number;
  draftId: string;
  /** 0 published, 1 running, 2 to 4 failed, 5 deleted by its owner, 6 banned. */
  status: number;
  articleId?: string;
}

const RUNNING = 1;
/** Real ids are past 2^31. */
const FIRST_ID = 2_247_480_001;

/** `freepublish/*`: jobs that turn a draft into a public article, and notify nobody. */
export class Publishing {
  readonly jobs: PublishJob[] = [];
  readonly #world: World<WechatSwitches>;
  readonly #drafts: Drafts;
  readonly #callbacks: Callbacks;

  constructor(world: World<WechatSwitches>, drafts: Drafts, callbacks: Callbacks) {
    this.#world = world;
    this.#drafts = drafts;
    this.#callbacks = callbacks;
  }

  submit(body: Fields): Fields {
    const { clock, switches } = this.#world;
    const draftId = str(body.media_id);
    const draft = this.#drafts.find(draftId);
    const isRunning = this.jobs.some((job) => job.draftId === draftId && job.status === RUNNING);
    if (isRunning && switches.secondSubmit === 'refuse') refuse(53503, 'draft failed the publish check');
    const job = { ...structuredClone(draft), id: FIRST_ID + this.jobs.length, draftId, status: RUNNING };
    this.jobs.push(job);
    if (switches.draftRemoved === 'on_submit') this.#drafts.box.delete(draftId);
    clock.after(switches.jobMs, () => this.#finish(job));
    return { ...OK, publish_id: job.id, msg_data_id: job.id };
  }

  get(body: Fields): Fields {
    return this.#describe(this.jobs[Number(body.publish_id) - FIRST_ID] ?? refuse(40002, 'invalid argument'));
  }

  getArticle(body: Fields): Fields {
    return toNews(this.#published(body.article_id));
  }

  batchGet(body: Fields): Fields {
    const { clock, switches } = this.#world;
    const listed = this.jobs.filter((job) => job.articleId && job.at + switches.listDelayMs <= clock.now());
    const items = listed.map((job) => {
      const content = toNews(job, body.no_content);
      return { article_id: job.articleId, content, update_time: content.update_time };
    });
    return pageOf(switches.listOrder === 'newest' ? items.toReversed() : items, body);
  }

  settle(): void {
    for (const job of this.jobs) this.#finish(job);
  }

  takeDown(articleId: string, status: 5 | 6): void {
    const { posts, switches } = this.#world;
    const job = this.#published(articleId);
    for (const article of job.articles) {
      article.is_deleted = true;
      const index = posts.findIndex((post) => post.url === article.url);
      if (index >= 0) posts.splice(index, 1);
    }
    job.status = status;
    if (switches.pushesTakedowns) this.#announce(job);
  }

  #published(articleId: unknown): PublishJob {
    return this.jobs.find((job) => job.articleId === str(articleId)) ?? refuse(53600, 'invalid article id');
  }

  #finish(job: PublishJob): void {
    if (job.status !== RUNNING) return;
    const { clock, posts, switches } = this.#world;
    job.status = switches.publishOutcome;
    job.at = clock.now();
    if (job.status === 0 || switches.draftRemoved === 'on_finish') this.#drafts.box.delete(job.draftId);
    if (job.status === 0) {
      job.articleId = randomId('article-');
      for (const [index, article] of job.articles.entries()) {
        const url = `https://mp.weixin.qq.com/s?__biz=simulated&mid=${job.id}&idx=${index + 1}`;
        Object.assign(article, { url, is_deleted: false });
        posts.push({ id: job.articleId, at: job.at, format: 'publish', url, recipients: [], ...showArticle(article) });
      }
    }
    this.#announce(job);
  }

  #announce(job: PublishJob): void {
    this.#callbacks.announce({ Event: 'PUBLISHJOBFINISH', PublishEventInfo: this.#describe(job) });
  }

  #describe({ id, status, articleId, articles }: PublishJob): Fields {
    const item = articles.map((article, index) => ({ idx: index + 1, article_url: article.url }));
    return {
      publish_id: id,
      publish_status: status,
      ...(status === 0 && { article_id: articleId, article_detail: { count: item.length, item } }),
      fail_idx: [2, 3, 4].includes(status) ? [1] : [],
    };
  }
}
