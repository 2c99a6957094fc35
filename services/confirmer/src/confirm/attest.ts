import {
  attestRun,
  getTask,
  Refusal,
  requireWordOn,
  runMovedOn,
  type RunFacts,
  type RunTicket,
} from '@countersign/contracts';
import { call, ledgerClient, serve, type ServiceCore } from '@countersign/messaging';

/** "It arrived": the confirmer accepts on a named person's word, and the proof says that this is all it rests on. */
export function serveAttestation(service: ServiceCore): void {
  const tellLedger = ledgerClient(service);

  serve(service, attestRun, async ({ params: { task_code }, body }, { caller }) => {
    if (caller.kind !== 'human')
      throw new Refusal(403, 'person_required', 'Only a person can say that a post arrived.');
    const ticket = requireWordOn(await call(service, getTask, { params: { task_code } }), caller, body.expected_seq);
    const { proofs, content_sha256, url: knownUrl } = requireInDoubt(ticket);
    const url = body.url ?? knownUrl;
    const { seq, error } = await tellLedger({
      type: 'receipt',
      task_code,
      receipt_id: `attest:${ticket.seq}`,
      expected_seq: ticket.seq,
      action: 'accept',
      reason: `${caller.id} says that it arrived${body.reason ? `: ${body.reason}` : '.'}`,
      evidence_ref: url ?? `attested:${caller.id}`,
      facts: { proof: 'attested', on_word_of: caller.id, url, proofs, content_sha256 },
    });
    if (!error && seq !== undefined) return { task_code, seq };
    throw runMovedOn(task_code);
  });
}

function requireInDoubt({ task_code, status, events }: RunTicket): RunFacts {
  const facts = events.at(-1)?.facts;
  if (status === 'returned' && facts?.may_be_live) return facts;
  const why =
    status === 'returned' || status === 'blocked'
      ? `No reader has ${task_code}, so it cannot have arrived. Send it again, or cancel it.`
      : `${task_code} is ${status}. Only a failed run that may be live needs a person's word.`;
  throw new Refusal(409, 'wrong_state', why);
}
