import { z } from 'zod';
import { explainError, type Finding } from '@countersign/channels';
import { storable, type PartProof, type ReceiptCommand, type SendReport } from '@countersign/contracts';

/** Errors that say why there is no proof, and not only that a look-up failed. */
const CAUSES_OF_NO_PROOF = new Set(['unexpected_reply', 'tool_failed', 'content_mismatch', 'proof_too_weak']);

/** People click a run's `url`, so only a web address becomes one. */
const WebAddress = z.url({ protocol: /^https?$/ }).max(2000);

export type Verdict = Pick<ReceiptCommand, 'reason' | 'evidence_ref' | 'facts'> & {
  readonly action: 'accept' | 'return';
};

/** What the platform's record says of one part. */
export type PartFinding = { readonly key: string } & Finding;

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
  const failures = findings.flatMap((finding) => (finding.kind === 'failed' ? [finding.error] : []));
  const may_be_live = report.may_be_live || findings.some((finding) => finding.kind !== 'failed' || finding.mayBeLive);
  const doubt = parts.find((part) => part.doubt)?.doubt;
  const returned = (reason_code: string, ...sentences: (string | undefined)[]): Verdict => ({
    action: 'return',
    reason: storable(sentences.filter(Boolean).join(' '), 4000),
    facts: { reason_code, may_be_live, url, proofs, content_sha256 },
  });
  if (failures[0]) {
    const share = proofs.length > 0 ? `${proofs.length} of ${parts.length} parts are proven.` : undefined;
    return returned(failures[0].code, doubt, ...new Set(failures.map(explainError)), share);
  }
  if (unsent && pending.length === 0) {
    return returned(
      unsent.reason_code,
      parts.length > 0 ? `${unsent.count} of ${parts.length + unsent.count} parts were not sent.` : undefined,
      unsent.reason,
    );
  }
  const error = pending.find((finding) => finding.error)?.error;
  const advice = 'Look on the platform before you send it again.';
  if (error && CAUSES_OF_NO_PROOF.has(error.code)) return returned(error.code, doubt, explainError(error), advice);
  const timeout = 'The platform showed no proof of the post in time.';
  return returned('confirmation_timeout', doubt, timeout, error && explainError(error), advice);
}

function proofOf(finding: PartFinding): PartProof[] {
  if (finding.kind !== 'proven') return [];
  const { key, proof, platformId: platform_id, url, record } = finding;
  return [{ key, proof, platform_id, url: WebAddress.safeParse(url).data, record }];
}

export function abandonedVerdict(cause: string): Verdict {
  const reason = `The confirmer failed to look this post up: ${cause}. Replay its dead letter, or look on the platform.`;
  return {
    action: 'return',
    reason: storable(reason, 4000),
    facts: { reason_code: 'internal_error', may_be_live: true },
  };
}
