import { Activity, Bell, BookOpen, CalendarClock, Cpu, House, ListChecks, MailWarning } from 'lucide-react';
import { MessageSquare, Radio, Stamp, Users, type LucideIcon } from 'lucide-react';
import { hasRole, type Caller, type Role } from '@countersign/contracts';
import { t } from '../text/language.ts';

export interface NavSection {
  readonly path: string;
  readonly name: string;
  readonly icon: LucideIcon;
  readonly group: string;
  /** Follows `g`. */
  readonly key?: string;
  readonly role?: Role;
  /** The paths of its other tabs. */
  readonly also?: readonly string[];
}

const [work, publish, system] = ['', t('Publish', '发布'), t('System', '系统')];

// prettier-ignore
export const SECTIONS: readonly NavSection[] = [
  { group: work, path: '/', name: t('Home', '首页'), icon: House, key: 'h' },
  { group: work, path: '/tickets', name: t('Tickets', '工单'), icon: ListChecks, key: 't', also: ['/board', '/scorecards', '/audit'] },
  { group: work, path: '/reviews', name: t('Reviews', '审稿'), icon: Stamp, key: 'v' },
  { group: publish, path: '/schedules', name: t('Schedules', '定时计划'), icon: CalendarClock, key: 's', role: 'operator', also: ['/calendar', '/new-schedule', '/edit-schedule'] },
  { group: publish, path: '/runs', name: t('Runs', '发布记录'), icon: Activity, key: 'r' },
  { group: publish, path: '/channels', name: t('Channels', '渠道'), icon: Radio, key: 'c', role: 'operator', also: ['/new-channel'] },
  { group: publish, path: '/knowledge', name: t('Knowledge', '知识库'), icon: BookOpen, key: 'k', also: ['/images'] },
  { group: publish, path: '/models', name: t('Models', '模型'), icon: Cpu, key: 'm', role: 'operator' },
  { group: system, path: '/alerts', name: t('Alerts', '告警'), icon: Bell, key: 'a', also: ['/alert-routes'] },
  { group: system, path: '/chat', name: t('Chat bot', '聊天机器人'), icon: MessageSquare, key: 'b' },
  { group: system, path: '/dead-letters', name: t('Dead letters', '死信'), icon: MailWarning, key: 'd', role: 'operator' },
  { group: system, path: '/actors', name: t('Actors', '成员与令牌'), icon: Users, key: 'p' },
];

export function sectionsFor(caller: Caller): NavSection[] {
  return SECTIONS.filter(({ role }) => !role || hasRole(caller, role));
}
