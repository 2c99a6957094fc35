import { z } from 'zod';
import { chatLanguage, type ChatLanguage, type TicketStatus, type TicketWithEvents } from '@countersign/contracts';
import { headline, paragraphsOf, submissionOf } from '../describe.ts';
import { WORDS } from '../words.ts';

const LINKS_MAX = 3;
const LINK_CHARS_MAX = 500;
/** Feishu's most for an input. */
const REASON_CHARS_MAX = 1000;

const COLOURS: Readonly<Record<TicketStatus, string>> = {
  draft: 'grey',
  dispatched: 'blue',
  in_progress: 'blue',
  submitted: 'orange',
  returned: 'red',
  blocked: 'red',
  accepted: 'green',
  closed: 'grey',
  cancelled: 'grey',
};

/** What a button sends back. `seq` ties it to the state that its card showed. */
export const ButtonValue = z.object({
  task_code: z.string(),
  seq: z.number().int(),
  action: z.enum(['start', 'accept', 'return']),
  language: chatLanguage,
});
type ButtonValue = z.infer<typeof ButtonValue>;

/** All of people's text goes through here, so none of it can be markup. */
const plain = (content: string): object => ({ tag: 'plain_text', content });

export function cardOf(
  ticket: TicketWithEvents,
  language: ChatLanguage,
  timezone: string | undefined,
  heading?: string,
): object {
  const { task_code, seq, status } = ticket;
  const words = WORDS[language];
  const button = (action: ButtonValue['action'], type: string): object => ({
    tag: 'button',
    name: action,
    type,
    text: plain(words.button[action]),
    behaviors: [{ type: 'callback', value: { task_code, seq, action, language } satisfies ButtonValue }],
  });
  const returning = {
    tag: 'form',
    name: 'returning',
    elements: [
      {
        tag: 'input',
        name: 'reason',
        required: true,
        width: 'fill',
        max_length: REASON_CHARS_MAX,
        placeholder: plain(words.reasonPrompt),
      },
      { ...button('return', 'danger'), form_action_type: 'submit' },
    ],
  };
  const isStartable = status === 'dispatched' || status === 'returned';
  const moves =
    status === 'submitted' ? [button('accept', 'primary'), returning] : isStartable ? [button('start', 'primary')] : [];
  const paragraphs = [...(heading ? [heading] : []), ...paragraphsOf(ticket, language, timezone)];
  return {
    schema: '2.0',
    config: { update_multi: true },
    header: { title: plain(headline(ticket)), template: COLOURS[status] },
    body: {
      elements: [
        ...paragraphs.map((text) => ({ tag: 'div', text: plain(text) })),
        ...linkButtons(ticket),
        ...(ticket.kind === 'task' ? moves : []),
      ],
    },
  };
}

/** Plain text cannot be clicked, so each link of the evidence gets a button that names its real host. */
function linkButtons(ticket: TicketWithEvents): object[] {
  const submission = submissionOf(ticket);
  const cited = submission?.evidence_ref?.match(/https?:\/\/[!-~]+/gi) ?? [];
  const listed = submission?.evidence?.flatMap((item) => (item.kind === 'link' ? [item.url] : [])) ?? [];
  return [...new Set([...cited, ...listed])]
    .flatMap((link) => URL.parse(link) ?? [])
    .filter(({ href }) => href.length <= LINK_CHARS_MAX)
    .slice(0, LINKS_MAX)
    .map(({ href, host }) => ({
      tag: 'button',
      text: plain(`↗ ${host}`),
      behaviors: [{ type: 'open_url', default_url: href }],
    }));
}
