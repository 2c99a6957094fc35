import { isTimezone } from '@countersign/calendar/zone';
import { quote } from './cell.ts';
import { TableError } from './limits.ts';

export function checkTimezone(timezone: string): void {
  if (isTimezone(timezone)) return;
  throw new TableError(
    'option_invalid',
    `${quote(timezone)} is not a time zone. Use an IANA name such as Asia/Shanghai, or UTC.`,
  );
}
