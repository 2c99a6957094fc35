import { Circle, CircleCheck, CircleCheckBig, CircleDashed, CircleDot, CircleMinus, CirclePause } from 'lucide-react';
import { CircleX, Contrast, Copy, ExternalLink, ShieldCheck, Undo2, UserCheck, Reply } from 'lucide-react';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ProofGrade, RunStatus, TicketStatus } from '@countersign/contracts';
import { useSession } from '../data/session.ts';
import { formatAge, formatTime } from '../text/format.ts';
import { t } from '../text/language.ts';
import { PROOFS, RUN_STATUSES, TICKET_STATUSES } from '../text/words.ts';
import { ActButton } from './button.tsx';

export type Tone = 'good' | 'bad' | 'warn' | 'busy' | 'accent' | 'plain';

/** Each state has a shape of its own, so that none is told by colour alone. */
const LOOKS: Record<TicketStatus | RunStatus, readonly [LucideIcon, Tone]> = {
  draft: [CircleDashed, 'plain'],
  dispatched: [Circle, 'plain'],
  in_progress: [Contrast, 'busy'],
  submitted: [CircleDot, 'accent'],
  accepted: [CircleCheck, 'good'],
  closed: [CircleCheckBig, 'plain'],
  blocked: [CirclePause, 'bad'],
  returned: [Undo2, 'warn'],
  cancelled: [CircleMinus, 'plain'],
  PENDING: [CircleDashed, 'plain'],
  RUNNING: [Contrast, 'busy'],
  SUCCESS: [CircleCheck, 'good'],
  FAILED: [CircleX, 'bad'],
  SKIPPED: [CircleMinus, 'warn'],
};
const NAMES = { ...TICKET_STATUSES, ...RUN_STATUSES };
const PROOF_ICONS = { read_back: ShieldCheck, acknowledged: Reply, attested: UserCheck };

export function StatusIcon({ of }: { of: TicketStatus | RunStatus }): ReactNode {
  const [Icon, tone] = LOOKS[of];
  return <Icon className={`ink-${tone}`} />;
}

export function Status({ of, bare }: { of: TicketStatus | RunStatus; bare?: boolean }): ReactNode {
  return (
    <span className="status" title={bare ? NAMES[of] : undefined}>
      <StatusIcon of={of} />
      <span className={bare ? 'unseen' : undefined}>{NAMES[of]}</span>
    </span>
  );
}

export function Badge({
  tone = 'plain',
  title,
  children,
}: {
  tone?: Tone;
  title?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <span className={`badge ${tone}`} title={title}>
      {children}
    </span>
  );
}

export function Badges({ of }: { of: readonly string[] }): ReactNode {
  return (
    <span className="badges">
      {of.map((text) => (
        <Badge key={text}>{text}</Badge>
      ))}
    </span>
  );
}

export function Proof({ grade }: { grade: ProofGrade }): ReactNode {
  const Icon = PROOF_ICONS[grade];
  return (
    <Badge tone={grade === 'read_back' ? 'good' : 'plain'} title={PROOFS[grade].means}>
      <Icon /> {PROOFS[grade].name}
    </Badge>
  );
}

export function Who({ id }: { id: string | null }): ReactNode {
  if (id === null) return null;
  const letters = Array.from(id);
  const hue = letters.reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 360, 7);
  return (
    <span className="who">
      <i data-initial={letters[0]} style={{ background: `hsl(${hue} 40% 42%)` }} />
      {id}
    </span>
  );
}

export function When({ at, ago }: { at: string | null; ago?: boolean }): ReactNode {
  return (
    at && (
      <time dateTime={at} title={formatTime(at, 'exact')}>
        {ago ? formatAge(at) : formatTime(at)}
      </time>
    )
  );
}

/** Only a web address becomes a link. Anything else, such as `javascript:`, stays text. */
export function Outside({ href, children }: { href: string; children?: ReactNode }): ReactNode {
  if (!/^https?:\/\//i.test(href) || !URL.canParse(href)) return children ?? href;
  return (
    <a className="link" href={href} target="_blank" rel="noreferrer">
      {children ?? href}
      <ExternalLink />
    </a>
  );
}

/** Someone's text as they typed it, with its web addresses as links. */
export function Text({ children }: { children: string }): ReactNode {
  const pieces = children.split(
    /((?<!\w)https?:\/\/[^\s<>"，。；：、！？（）「」]*[^\s<>"，。；：、！？（）「」.,;:!?)])/i,
  );
  return <p className="text">{pieces.map((piece, at) => (at % 2 ? <Outside key={at} href={piece} /> : piece))}</p>;
}

export function Trace({ id }: { id: string }): ReactNode {
  const { trace_url } = useSession();
  const code = <code className="whole">{id}</code>;
  return trace_url ? <Outside href={trace_url.replace('{trace_id}', id)}>{code}</Outside> : code;
}

/** Where a platform reaches a path of this server. */
export function PublicAddress({ path }: { path: string }): ReactNode {
  return <code className="whole">{(useSession().public_url ?? location.origin) + path}</code>;
}

/** A browser offers the clipboard only over HTTPS or on this machine; elsewhere one click selects the text. */
export function Copyable({ text }: { text: string }): ReactNode {
  return (
    <div className="copyable">
      <code className="whole">{text}</code>
      {isSecureContext && (
        <ActButton act={() => navigator.clipboard.writeText(text).then(() => t('Copied.', '已复制。'))}>
          <Copy /> {t('Copy', '复制')}
        </ActButton>
      )}
    </div>
  );
}

export function Json({ of }: { of: unknown }): ReactNode {
  return <pre>{typeof of === 'string' ? of : JSON.stringify(of, null, 2)}</pre>;
}
