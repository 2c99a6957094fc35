import { destination, pino, stdTimeFunctions, type DestinationStream, type Logger } from 'pino';

export type { Logger };

let stdout: DestinationStream | undefined;

/** JSON lines on standard output. Lines about a ticket or slot carry its `trace_id`. */
export function createLogger(service: string): Logger {
  // Asynchronous, so that lines gather into one write under load; pino flushes it at exit.
  stdout ??= destination({ dest: 1, sync: false });
  return pino(
    {
      level: process.env.COUNTERSIGN_LOG_LEVEL ?? 'info',
      base: { service, pid: process.pid },
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      // A driver's error can hold its whole connection, password included, so only named fields are kept.
      serializers: { err: describeError },
    },
    stdout,
  );
}

function describeError(error: unknown): unknown {
  if (!(error instanceof Error)) return { message: String(error) };
  const { name, message, stack, cause, code } = error as NodeJS.ErrnoException;
  return { type: name, message, code, stack, cause: cause === undefined ? undefined : describeError(cause) };
}

export function messageOf(error: unknown): string {
  // A failed connection to a host with several addresses is an AggregateError with no message of its own.
  if (error instanceof AggregateError) return error.errors.map(messageOf).join('; ');
  return error instanceof Error ? error.message : String(error);
}
