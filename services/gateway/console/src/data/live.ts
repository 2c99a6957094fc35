import { useEffect, useState } from 'react';
import { EVENT_STREAM_PATH } from '@countersign/contracts';
import { queries, SESSION_KEY } from './api.ts';

const FIRST_MS = 100;
const BETWEEN_MS = 1500;
/** A ledger can commit thousands of events a second. Past this many in a round, the stream rests for one. */
const FLOOD = 200;
const FOLLOWS_EVENTS = /^(tasks\.(list|get|inbox|comments)$|(runs|stats|alerts|reviews|content|slots)\.)/;

/** Keeps the page current from the event stream, and says whether that is connected. */
export function useLive(): boolean {
  const [isLive, setLive] = useState(true);
  useEffect(() => follow(setLive), []);
  return isLive;
}

function follow(onLive: (isLive: boolean) => void): () => void {
  let source: EventSource | undefined;
  let reopening: number | undefined;
  let round: number | undefined;
  let heard = 0;

  // One more round follows the last event, for what it causes a moment later, such as an alert.
  function readAgain(): void {
    round = heard > 0 ? window.setTimeout(readAgain, BETWEEN_MS) : undefined;
    heard = 0;
    void queries.invalidateQueries(
      { predicate: ({ queryKey }) => FOLLOWS_EVENTS.test(String(queryKey[0])) },
      { cancelRefetch: false },
    );
  }

  function hear(): void {
    round ??= window.setTimeout(readAgain, FIRST_MS);
    if (++heard > FLOOD) rest();
  }

  function close(): void {
    source?.close();
    clearTimeout(reopening);
  }

  function rest(): void {
    close();
    reopening = window.setTimeout(open, BETWEEN_MS);
  }

  // A browser allows six connections to a host, so a tab in the background holds none.
  function open(): void {
    close();
    if (document.hidden) return;
    const wasAway = source !== undefined;
    source = new EventSource(EVENT_STREAM_PATH);
    source.addEventListener('message', hear);
    source.addEventListener('open', () => {
      onLive(true);
      if (wasAway) hear();
    });
    source.addEventListener('error', () => {
      onLive(false);
      void queries.invalidateQueries({ queryKey: SESSION_KEY });
      rest();
    });
  }

  open();
  document.addEventListener('visibilitychange', open);
  return () => {
    document.removeEventListener('visibilitychange', open);
    close();
    clearTimeout(round);
  };
}
