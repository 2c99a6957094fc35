import { explainError, type ChannelLimits, type Finding } from '@countersign/channels';
import {
  storable,
  type ConfirmPolicy,
  type PartProof,
  type ReceiptCommand,
  type SendReport,
} from '@countersign/contracts';

const LATE_PROOF_WATCH_MS = 24 * 3600 * 1000;
const LONGEST_WAIT_MS = 3600 * 1000;

export type Verdict = Pick<ReceiptCommand, 'reason' | 'evidence_ref' | 'facts'> & {
  readonly action: 'accept' | 'return';
};

/** What the platform's record says of one part. */
export type PartFinding = { readonly key: string } & Finding;

/** A proof weaker than the channel asks for is no proof yet. */
export function heldToPolicy(finding: Finding, { accept }: ConfirmPolicy, { bestProof }: ChannelLimits): Finding {
  const isTooWeak = finding.kind === 'proven' && finding.proof !== 'read_back' && (accept ?? bestProof) === 'read_back';
  return isTooWeak ? { kind: 'pending', platformId: finding.platformId } : finding;
}

/** Undefined while there is still reason to wait. Only proof of every part of the whole post is accepted. */
export function judge(report: SendReport, findings: readonly PartFinding[], timedOut: boolean): Verdict | undefined {
  const { content_sha256, unsent, parts } = report;
  const proofs = findings.flatMap(proofOf);
  const url = proofs.find((proof) => proof.url)?.url;
  if (proofs.length > 0 && proofs.length === parts.length && !unsent) {
    const proof = proofs.every((part) => part.proof === 'read_back') ? 'read_back' : 'acknowledged';
    const evidence_ref = url ?? `${proof}:${proofs.map(({ platform_id, key }) => platform_id ?? key).join(',')}`;
    return {
      action: 'accept',
      evidence_ref: storable(evidence_ref, 4000),
      facts: { proof, url, proofs, content_sha256 },
    };
  }

  const pending = findings.filter((finding) => finding.kind === 'pending');
  if (pending.length > 0 && !timedOut) return undefined;
  const failure = findings.find((finding) => finding.kind === 'failed');
  const may_be_live = findings.some((finding) => finding.kind !== 'failed' || finding.mayBeLive);
  const doubt = parts.find((part) => part.doubt)?.doubt;
  const returned = (reason_code: string, ...sentences: (string | undefined)[]): Verdict => ({
    action: 'return',
    reason: storable(sentences.filter(Boolean).join(' '), 4000),
    facts: { reason_code, may_be_live, url, proofs, content_sha256 },
  });
  if (failure) return returned(failure.error.code, doubt, explainError(failure.error));
  if (unsent && pending.length === 0) {
    return returned(
      unsent.reason_code,
      `${unsent.count} of ${parts.length + unsent.count} parts were not sent.`,
      unsent.reason,
    );
  }
  const lookUpError = pending.find(({ error }) => error)?.error?.message;
  const advice = 'Look on the platform before you send it again.';
  return returned(
    'confirmation_timeout',
    doubt,
    'The platform showed no proof of the post in time.',
    lookUpError,
    advice,
  );
}

function proofOf(finding: PartFinding): PartProof[] {
  if (finding.kind !== 'proven') return [];
  const { key, proof, platformId: platform_id, url, record } = finding;
  return [{ key, proof, platform_id, url, record }];
}

/** Waits grow with the post's age, and one look-up falls on the deadline. Undefined once even late proof is given up. */
export function nextLookUp({ poll_s }: ConfirmPolicy, sentAt: number, deadline: number, now: number): Date | undefined {
  if (now > deadline + LATE_PROOF_WATCH_MS) return undefined;
  const at = now + Math.max(poll_s * 1000, Math.min((now - sentAt) / 4, LONGEST_WAIT_MS));
  return new Date(now < deadline ? Math.min(at, deadline) : at);
}
