import { useSearch } from 'wouter/use-browser-location';
import { t } from '../text/language.ts';
import type { Place } from '../ui/page.tsx';

export const TICKETS: Place = ['/tickets', t('Tickets', '工单')];

/** The list and the board share their filters. */
export function useTicketTabs(): Place[] {
  const search = useSearch();
  return [
    [`/tickets${search}`, t('List', '列表')],
    [`/board${search}`, t('Board', '看板')],
    ['/scorecards', t('Scorecards', '记分卡')],
    ['/audit', t('Audit', '审计')],
  ];
}
