import { renderSlots, type RenderedSlot } from '@countersign/contracts';
import { serve } from '@countersign/messaging';
import type { Workshop } from './compose.ts';
import { renderSlot, type Rendered } from './template.ts';

/** A recurring ticket needs only its templates filled in; its text is then kept in the ledger. */
export function serveTicketTexts({ service, findSchedule }: Workshop): void {
  serve(service, renderSlots, (slots) =>
    Promise.all(
      slots.map(async (wanted): Promise<RenderedSlot> => {
        const [rendered] = renderSlot(await findSchedule(wanted), wanted.slot, new Date(wanted.due_at)) as [Rendered];
        if ('post' in rendered) return rendered.post;
        const { skip, reason } = rendered.noPost;
        return skip ? { skip: reason } : { problem: reason };
      }),
    ),
  );
}
