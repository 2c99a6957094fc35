import type { Refusal } from '@countersign/contracts';

export const EXIT = { failed: 1, usage: 2, notFound: 3, notAllowed: 4, conflict: 5, unavailable: 6 } as const;

const BY_STATUS: Readonly<Record<number, number>> = {
  400: EXIT.usage,
  413: EXIT.usage,
  404: EXIT.notFound,
  401: EXIT.notAllowed,
  403: EXIT.notAllowed,
  409: EXIT.conflict,
  429: EXIT.unavailable,
  502: EXIT.unavailable,
  503: EXIT.unavailable,
  504: EXIT.unavailable,
};

/** A mistake on the command line. Its message says what to type instead. */
export class UsageError extends Error {
  override readonly name: string = 'UsageError';
}

/** For an error whose message says what to do, so that a stack would only be noise. By name, so that no class is loaded. */
export function exitCodeOf(error: Error): number | undefined {
  if (error.name === 'Refusal') return BY_STATUS[(error as Refusal).status] ?? EXIT.failed;
  if (error.name === 'UsageError') return EXIT.usage;
  return error.name === 'SetupError' || error.name === 'TableError' ? EXIT.failed : undefined;
}
