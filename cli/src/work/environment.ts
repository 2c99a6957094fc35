/**
 * A ticket's text may talk an agent into anything, so its command gets no way into Countersign: neither the worker's
 * token, nor the superuser's logins that `countersign env` exports. A project's own database and broker pass.
 */
export function withoutOurSecrets(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name, value = '']) => !isOurSecret(name, value)));
}

function isOurSecret(name: string, value: string): boolean {
  if (name === 'DATABASE_URL') return URL.parse(value)?.pathname === '/countersign';
  if (name === 'NATS_URL') return URL.parse(value)?.username === 'countersign';
  return name.startsWith('COUNTERSIGN_') && name !== 'COUNTERSIGN_URL';
}
