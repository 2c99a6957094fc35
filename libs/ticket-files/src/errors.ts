import { Refusal } from '@countersign/contracts';
import { TableError } from '@countersign/tables';

/** A fault of the file or its options is the caller's to mend. */
export function explained(error: unknown): unknown {
  if (!(error instanceof TableError)) return error;
  return new Refusal(error.code === 'file_too_large' ? 413 : 400, error.code, error.message);
}
