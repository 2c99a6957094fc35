/** Stands for a secret in answers, logs and stored replies. Sent back, it keeps the saved value. */
export const SECRET_MASK = '[secret]';

/** A short lower-case word or a version, which is safe to show; or the placeholder of a `status_url`. */
const PLAIN_PIECE = /^([a-z_.-]{0,15}|v\d{1,2}[a-z]{0,5}|(\{|%7B)key(\}|%7D)(\.[a-z]+)?)$/;
/** Hiding anything shorter in a reply would garble it. */
const ECHO_CHARS_MIN = 6;

/**
 * An address as it may be shown: enough to recognise it, with the mask for each piece that could be a token. Those are
 * the login, the query's values, the fragment, and whatever in the path is not a plain word.
 */
export function maskAddress(address: string): string {
  const { masked, pieces } = takeApart(address);
  return pieces.length > 0 ? masked : address;
}

/** What `maskAddress` hides, in each spelling that a server might echo it in. */
export function secretsIn(address: string): string[] {
  const decode = (piece: string): string => new URLSearchParams(`_=${piece}`).get('_') ?? piece;
  const spellings = takeApart(address).pieces.flatMap((piece) => [piece, decode(piece)]);
  return [...new Set(spellings)].filter(({ length }) => length >= ECHO_CHARS_MIN);
}

/** The address that `given` means: the saved one if it is that one's mask, and undefined if it is another's. */
export function unmaskAddress(given: string, saved: string | undefined): string | undefined {
  if (!given.includes(SECRET_MASK)) return given;
  return saved !== undefined && maskAddress(saved) === given ? saved : undefined;
}

export function hideSecrets(text: string, secrets: readonly (string | undefined)[]): string {
  return secrets.reduce<string>((rest, secret) => (secret ? rest.replaceAll(secret, SECRET_MASK) : rest), text);
}

function takeApart(address: string): { masked: string; pieces: string[] } {
  const { protocol, username, password, host, pathname, search, hash } = new URL(address);
  const pieces: string[] = [];
  function mask(...secrets: string[]): string {
    pieces.push(...secrets);
    return SECRET_MASK;
  }
  function maskParameter(parameter: string): string {
    const [, name, value = ''] = /^(\w{1,20})=([^=].*)$/.exec(parameter) ?? [];
    if (!name) return mask(parameter);
    return `${name}=${value === '{key}' ? value : mask(value)}`;
  }
  const login = username || password ? `${mask(username, password)}@` : '';
  const path = pathname.split('/').map((piece) => (PLAIN_PIECE.test(piece) ? decodeURI(piece) : mask(piece)));
  const query = search && `?${search.slice(1).split('&').map(maskParameter).join('&')}`;
  return {
    masked: `${protocol}//${login}${host}${path.join('/')}${query}${hash && `#${mask(hash.slice(1))}`}`,
    pieces,
  };
}
