// What the gateway's chat bots share with the channels, without the adapters and their libraries.
export type { ChannelError, ChannelState } from './adapter.ts';
export { ask, bodyOf, errorOf, parseJson, type Answer } from './chat/answer.ts';
export { chatError } from './chat/causes.ts';
export { endpoint } from './chat/config.ts';
export { download } from './chat/download.ts';
export { callFeishu, downloadFromFeishu, FEISHU, ORIGIN as FEISHU_ORIGIN } from './feishu/api.ts';
export { decryptFile, decryptMessage, isMessageSignature } from './message-crypto.ts';
export { callWecom, WECOM } from './wecom/api.ts';
export { withinReach } from './reach.ts';
