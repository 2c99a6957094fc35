export { ticketServer } from './server.ts';
