import type { Delivery } from '../core/callback.ts';
import { type Fields, str } from '../core/json.ts';
import { createWorld, type Handler, serve } from '../core/server.ts';
import type { Tokens } from '../core/tokens.ts';
import type { Call, Reply, Simulator, SimulatorOptions } from '../core/types.ts';
import { Access } from './access.ts';
import { Callbacks, type WechatCallback } from './callbacks.ts';
import { type Draft, Drafts, toNews, type WechatImage } from './drafts.ts';
import { MassSending } from './mass.ts';
import { Publishing, type PublishJob } from './publishing.ts';
import { DEFAULTS, type WechatSwitches } from './switches.ts';
import { toReply } from './wire.ts';

/** Each is its path below `/cgi-bin/`. */
export type WechatEndpoint =
  | 'stable_token'
  | 'material/add_material'
  | 'media/uploadimg'
  | `draft/${'add' | 'get' | 'count'}`
  | `freepublish/${'submit' | 'get' | 'getarticle' | 'batchget'}`
  | `message/mass/${'sendall' | 'get'}`;

export type WechatOptions = SimulatorOptions & Partial<WechatSwitches>;

export interface WechatSimulator extends Simulator<WechatEndpoint, WechatSwitches> {
  tokens: Tokens;
  drafts: Map<string, Draft>;
  images: WechatImage[];
  publishJobs: PublishJob[];
  callbacks: WechatCallback[];
  /** Calls counted against today's quota. */
  quotaUsed(endpoint: WechatEndpoint): number;
  /** Ends every running job now, with `publishOutcome` or `massOutcome`. */
  settle(): void;
  /** Removes a published post by its `id`: 5 as its owner would, 6 as the platform would. */
  takeDown(articleId: string, status?: 5 | 6): void;
  /** Publishes a draft as a person does in the console, which needs no API permission. */
  publishByHand(draftId: string): void;
  /** The admin's answer to the sends that `massProtection` holds. */
  approveMassSends(isApproved?: boolean): void;
  /** Pushes any event, such as a repeat of one in `callbacks`, or one for somebody else's job. */
  pushEvent(event: Fields): Promise<Delivery>;
  /** The check that the console makes when the callback URL is saved. */
  verifyCallbackUrl(): Promise<boolean>;
}

const ID_FIELDS = ['publish_id', 'msg_id', 'msg_data_id'];

export async function startWechatSimulator(options: WechatOptions = {}): Promise<WechatSimulator> {
  const world = createWorld(DEFAULTS, options);
  const access = new Access(world);
  const drafts = new Drafts(world);
  const callbacks = new Callbacks(world);
  const publishing = new Publishing(world, drafts, callbacks);
  const mass = new MassSending(world, drafts, callbacks);

  function answer(body: Fields): Reply {
    const quoted = ID_FIELDS.filter((name) => world.switches.idsAsStrings && name in body);
    return toReply({ ...body, ...Object.fromEntries(quoted.map((name) => [name, str(body[name])])) });
  }

  function authorised(handle: (call: Call) => Fields | Promise<Fields>): Handler {
    return async (call) => {
      access.check(call);
      return answer(await handle(call));
    };
  }

  const withBody = (handle: (body: Fields) => Fields): Handler => authorised((call) => handle(access.readBody(call)));

  const simulator = await serve<WechatEndpoint, WechatSwitches>(world, options, {
    sends: ['freepublish/submit', 'message/mass/sendall'],
    route: ({ path }) => /^\/cgi-bin\/(.+)/.exec(path)?.[1],
    endpoints: {
      stable_token: (call) => answer(access.stableToken(access.readBody(call))),
      'material/add_material': authorised((call) => drafts.addMaterial(call)),
      'media/uploadimg': authorised((call) => drafts.uploadBodyImage(call)),
      'draft/add': withBody((body) => drafts.add(body)),
      'draft/get': withBody((body) => toNews(drafts.find(body.media_id))),
      'draft/count': authorised(() => ({ total_count: drafts.box.size })),
      'freepublish/submit': withBody((body) => publishing.submit(body)),
      'freepublish/get': withBody((body) => publishing.get(body)),
      'freepublish/getarticle': withBody((body) => publishing.getArticle(body)),
      'freepublish/batchget': withBody((body) => publishing.batchGet(body)),
      'message/mass/sendall': withBody((body) => mass.sendAll(body)),
      'message/mass/get': withBody((body) => mass.get(body)),
    },
  });

  return {
    ...simulator,
    tokens: access.tokens,
    drafts: drafts.box,
    images: drafts.images,
    publishJobs: publishing.jobs,
    callbacks: callbacks.sent,
    quotaUsed: (endpoint) => access.used(endpoint),
    settle() {
      publishing.settle();
      mass.settle();
    },
    takeDown: (articleId, status = 6) => publishing.takeDown(articleId, status),
    publishByHand: (draftId) => void publishing.submit({ media_id: draftId }),
    approveMassSends: (isApproved = true) => mass.approve(isApproved),
    pushEvent: (event) => callbacks.push(event),
    verifyCallbackUrl: () => callbacks.verifyUrl(),
  };
}
