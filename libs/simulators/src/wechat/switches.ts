import { SECOND } from '../core/clock.ts';

export interface WechatSwitches {
  appId: string;
  secret: string;
  /** An `unverified` account has tokens, materials and drafts, but gets 48001 for publishing and mass sends. */
  account: 'subscription' | 'service' | 'unverified';
  ipAllowed: boolean;
  /** Both are documented. */
  ipErrorCode: 40164 | 61004;
  /** Unconfirmed: whether calls other than the token calls check the allow-list. */
  everyCallChecksIp: boolean;
  tokenLifeS: number;
  /** Calls a day by endpoint, over a new account's. They reset at midnight UTC+8. */
  dailyQuotas: Record<string, number>;
  /** Unconfirmed: the documents say 32, 16 and 128 characters; clients say 64, 8 and 120. */
  titleMax: number;
  authorMax: number;
  digestMax: number;
  /** Unconfirmed: whether `\uXXXX` in a body is kept as six characters or refused. */
  unicodeEscapes: 'keep' | 'reject';
  /** Unconfirmed: what becomes of links to other sites. */
  outsideLinks: 'remove' | 'reject' | 'keep';
  /** Unconfirmed: whether stored images have `data-src` in place of `src`. */
  rewritesImageSource: boolean;
  /** Ids are numbers in real replies, and strings in the documents. */
  idsAsStrings: boolean;
  /** How long a publish or mass job runs. `Infinity` leaves it running until `settle` is called. */
  jobMs: number;
  /** The `publish_status` that jobs end with. */
  publishOutcome: 0 | 2 | 3 | 4;
  /** Unconfirmed: when a submitted draft leaves the draft box. */
  draftRemoved: 'on_submit' | 'on_success' | 'on_finish';
  /** Unconfirmed: what a second submit does while the first job runs. */
  secondSubmit: 'publish_twice' | 'refuse';
  /** Unconfirmed: how long a published article is missing from `batchget`, and the list's order. */
  listDelayMs: number;
  listOrder: 'newest' | 'oldest';
  /** With none, a mass send still says `send success`. */
  followers: number;
  tagIds: number[];
  /** The `Status` that mass jobs end with: `send success`, `send fail` or `err(N)`. */
  massOutcome: string;
  /** Unconfirmed: what `mass/get` says of a success that reached nobody. */
  emptyMassStatus: 'SEND_SUCCESS' | 'DELETE';
  /** Whether a send to everyone waits up to 30 minutes for `approveMassSends`. */
  massProtection: boolean;
  /** Unconfirmed: whether 89504 and 89505 carry the `msg_id`. */
  awaitingReplyHasId: boolean;
  /** Unconfirmed: 32 or 64. */
  clientMsgIdBytesMax: number;
  /** Unconfirmed: whether a repeated `clientmsgid` is noticed before the used draft and quota are. */
  repeatCheckedFirst: boolean;
  /** A repeat sooner than this gets 45066. */
  repeatTooQuickMs: number;
  /** Job events are pushed here. */
  callbackUrl: string | undefined;
  callbackToken: string;
  encodingAesKey: string;
  callbackMode: 'plain' | 'compatible' | 'safe';
  /** Unconfirmed: 3 or 4. */
  callbackAttempts: number;
  /** Unconfirmed: whether statuses 5 and 6 are pushed. */
  pushesTakedowns: boolean;
}

export const DEFAULTS: WechatSwitches = {
  appId: 'wx0123456789abcdef',
  secret: 'simulated-wechat-app-secret',
  account: 'subscription',
  ipAllowed: true,
  ipErrorCode: 40164,
  everyCallChecksIp: false,
  tokenLifeS: 7200,
  dailyQuotas: {},
  titleMax: 64,
  authorMax: 16,
  digestMax: 120,
  unicodeEscapes: 'keep',
  outsideLinks: 'remove',
  rewritesImageSource: true,
  idsAsStrings: false,
  jobMs: SECOND / 5,
  publishOutcome: 0,
  draftRemoved: 'on_success',
  secondSubmit: 'publish_twice',
  listDelayMs: 0,
  listOrder: 'newest',
  followers: 120,
  tagIds: [2],
  massOutcome: 'send success',
  emptyMassStatus: 'SEND_SUCCESS',
  massProtection: false,
  awaitingReplyHasId: false,
  clientMsgIdBytesMax: 32,
  repeatCheckedFirst: true,
  repeatTooQuickMs: 0,
  callbackUrl: undefined,
  callbackToken: 'simulatedToken',
  encodingAesKey: 'simulatedWechatEncodingAesKey0123456789ABCD',
  callbackMode: 'plain',
  callbackAttempts: 3,
  pushesTakedowns: false,
};
