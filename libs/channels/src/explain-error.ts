import type { ChannelError } from './adapter.ts';

/** The cause and what to do, as one text for a person. */
export function explainError({ message, whatToDo }: ChannelError): string {
  return `${message} ${whatToDo}`;
}
