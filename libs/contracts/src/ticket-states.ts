import { z } from 'zod';

export const ticketStatus = z.enum([
  'draft',
  'dispatched',
  'in_progress',
  'submitted',
  'accepted',
  'closed',
  'blocked',
  'returned',
  'cancelled',
]);
export type TicketStatus = z.infer<typeof ticketStatus>;

export const ticketAction = z.enum([
  'dispatch',
  'start',
  'block',
  'submit',
  'accept',
  'return',
  'close',
  'cancel',
  'reassign',
  'release',
  'amend',
]);
export type TicketAction = z.infer<typeof ticketAction>;

export const ticketKind = z.enum(['task', 'run']);
export type TicketKind = z.infer<typeof ticketKind>;
