/**
 * SQLSTATEs that say nothing about the data: connection (08), rollback for a conflict (40), resources such as a full
 * disk (53), shutdown or timeout (57), I/O (58), a standby, an idle transaction that was ended, a lock timeout.
 */
const PASSING_STATE = /^(08|40|53|57|58)...$|^(25006|25P03|55P03)$/;
const SOCKET_CODE = /^(ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|ENOTFOUND|EAI_AGAIN)$/;
/** node-postgres gives these no code. */
const DRIVER_MESSAGE =
  /^Connection terminated|is not queryable|^timeout exceeded when trying to connect|^Query read timeout/;

/** Whether the same statement can succeed later. Such errors are waited out and never blamed on a message. */
export function isDatabaseOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const code = codeOf(error);
  return PASSING_STATE.test(code) || SOCKET_CODE.test(code) || DRIVER_MESSAGE.test(error.message);
}

export function isUniqueViolation(error: unknown): boolean {
  return codeOf(error) === '23505';
}

export function brokeConstraint(error: unknown): boolean {
  return codeOf(error).startsWith('23');
}

/** Whether a statement gave up its wait for a lock, or was chosen to end a deadlock. */
export function lostLock(error: unknown): boolean {
  return ['55P03', '40P01'].includes(codeOf(error));
}

function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException | undefined)?.code ?? '';
}

/** A mistake in how a service is set up. Its message says what to do, so it is shown without a stack. */
export class SetupError extends Error {
  override readonly name: string = 'SetupError';
}
