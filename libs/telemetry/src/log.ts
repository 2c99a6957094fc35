import { destination, pino, stdTimeFunctions, type DestinationStream, type Logger } from 'pino';

export type { Logger };

let stdout: DestinationStream | undefined;

/** JSON lines on standard output. Lines about a ticket or slot carry its `trace_id`. */
export function createLogger(service: string): Logger {
  stdout ??= gathering(blockingStdout());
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

/** Node makes a pipe non-blocking, and pino then stops the process for 100 ms each time that the pipe is full. */
function blockingStdout(): DestinationStream {
  (process.stdout as { _handle?: { setBlocking(on: boolean): void } })._handle?.setBlocking(true);
  return destination({ dest: 1, sync: true });
}

/**
 * One write for all the lines of an event-loop turn. pino's own asynchronous mode retries a closed pipe for ever at
 * exit, so a service would outlive a supervisor that was killed.
 */
function gathering(output: DestinationStream): DestinationStream {
  let lines = '';
  function flush(): void {
    if (lines) output.write(lines);
    lines = '';
  }
  process.on('exit', flush);
  return {
    write(line) {
      if (!lines) setImmediate(flush);
      lines += line;
    },
  };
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
