/** Public subjects start with `countersign.`, internal ones with `cs.`. */
export const SOURCE_NAME = /^[A-Za-z0-9_-]{1,64}$/;

export const INTAKE_STREAM = 'COUNTERSIGN_IN';
export const INTAKE_PREFIX = 'countersign.in.';

export const EVENTS_STREAM = 'COUNTERSIGN_EVENTS';
export const EVENTS_SUBJECT = 'countersign.events.task';

/** A stream per source, since the broker grants reading by stream. */
export const resultsStream = (source: string): string => `COUNTERSIGN_RESULTS_${source}`;
export const RESULTS_PREFIX = 'countersign.results.';
export const resultsSubject = (source: string): string => `${RESULTS_PREFIX}${source}`;

export const BROKER_GRANT_SUBJECT = 'cs.broker.grant';
export const BROKER_REVOKE_SUBJECT = 'cs.broker.revoke';
