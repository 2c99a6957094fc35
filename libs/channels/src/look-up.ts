import type { SentPartRecord } from '@countersign/contracts';
import type { Finding, SentPart } from './adapter.ts';
import { ADAPTERS } from './adapters.ts';
import type { ChannelVersion } from './store/channel-store.ts';

/** A part as the ledger records it, in the form that an adapter looks up. */
export function sentPartOf({ key, payload, sent_at, reply, unclear_reply }: SentPartRecord): SentPart<unknown> {
  return { key, payload, sentAt: new Date(sent_at), reply, unclearReply: unclear_reply, callbacks: [] };
}

/** A proof weaker than the channel asks for is no proof yet. */
export function heldToPolicy(finding: Finding, { kind, config, confirm }: ChannelVersion): Finding {
  if (finding.kind !== 'proven' || finding.proof === 'read_back') return finding;
  if ((confirm.accept ?? ADAPTERS[kind].limits(config).bestProof) !== 'read_back') return finding;
  const error = {
    class: 'config',
    code: 'proof_too_weak',
    message: 'The platform acknowledged the post, but did not let it be read back.',
    whatToDo: 'Check the channel, and its quota for reading; or set confirm.accept to "acknowledged".',
  } as const;
  return { kind: 'pending', platformId: finding.platformId, error };
}
