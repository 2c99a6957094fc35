import type { ReactNode } from 'react';
import { ActorList } from '../actors/actor-list.tsx';
import { ActorPage } from '../actors/actor-page.tsx';
import { AlertList } from '../alerts/alert-list.tsx';
import { AlertRoutes } from '../alerts/alert-routes.tsx';
import { ChannelList, NewChannel } from '../channels/channel-list.tsx';
import { ChannelPage } from '../channels/channel-page.tsx';
import { ChatPage } from '../chat/chat-page.tsx';
import { DeadLetters } from '../dead-letters/dead-letters.tsx';
import { Home } from '../home/home.tsx';
import { CollectionPage } from '../knowledge/collection-page.tsx';
import { Collections } from '../knowledge/collections.tsx';
import { Images } from '../knowledge/images.tsx';
import { Models } from '../models/models.tsx';
import { ReviewList } from '../reviews/review-list.tsx';
import { ReviewPage } from '../reviews/review-page.tsx';
import { RunList } from '../runs/run-list.tsx';
import { RunPage } from '../runs/run-page.tsx';
import { Calendar } from '../schedules/calendar.tsx';
import { EditSchedule, NewSchedule } from '../schedules/editor.tsx';
import { ScheduleList } from '../schedules/schedule-list.tsx';
import { SchedulePage } from '../schedules/schedule-page.tsx';
import { Audit } from '../tickets/audit.tsx';
import { Scorecards } from '../tickets/scorecards.tsx';
import { TicketBoard, TicketList } from '../tickets/ticket-list.tsx';
import { TicketPage } from '../tickets/ticket-page.tsx';

/** An id may be any word, so no fixed page sits where one could: hence `/new-channel`, not `/channels/new`. */
export const ROUTES: Readonly<Record<string, () => ReactNode>> = {
  '/': Home,
  '/tickets': TicketList,
  '/tickets/:code': TicketPage,
  '/board': TicketBoard,
  '/scorecards': Scorecards,
  '/audit': Audit,
  '/reviews': ReviewList,
  '/reviews/:code': ReviewPage,
  '/schedules': ScheduleList,
  '/schedules/:id': SchedulePage,
  '/new-schedule': NewSchedule,
  '/edit-schedule/:id': EditSchedule,
  '/calendar': Calendar,
  '/runs': RunList,
  '/runs/:code': RunPage,
  '/channels': ChannelList,
  '/channels/:id': ChannelPage,
  '/new-channel': NewChannel,
  '/knowledge': Collections,
  '/knowledge/:name': CollectionPage,
  '/images': Images,
  '/models': Models,
  '/alerts': AlertList,
  '/alert-routes': AlertRoutes,
  '/chat': ChatPage,
  '/dead-letters': DeadLetters,
  '/actors': ActorList,
  '/actors/:id': ActorPage,
};
