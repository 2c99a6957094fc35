// What the gateway's chat bots share with the channels, without the adapters and their libraries.
export type { ChannelError } from './adapter.ts';
export { ask, bodyOf, errorOf, parseJson, type Answer } from './common/answer.ts';
export { chatError } from './common/causes.ts';
export { endpoint } from './common/config.ts';
export { download } from './common/download.ts';
export { callFeishu, downloadFromFeishu, FEISHU, ORIGIN as FEISHU_ORIGIN } from './feishu/api.ts';
export { decryptFile, decryptMessage, isMessageSignature } from './message-crypto.ts';
export { callWecom, WECOM } from './wecom/api.ts';
export { withinReach } from './reach.ts';
export { stateInMemory } from './state-in-memory.ts';
