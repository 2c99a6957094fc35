import { hasRole, hasScope, type Caller } from './caller.ts';

/** Stands for a secret in answers, logs and stored replies. Sent back, it keeps the saved value. */
export const SECRET_MASK = '[secret]';

/** A short lower-case word or a version, which is safe to show; or the placeholder of a `status_url`. */
const PLAIN_PIECE = /^([a-z_.-]{0,15}|v\d{1,2}[a-z]{0,5}|(\{|%7B)key(\}|%7D)(\.[a-z]+)?)$/;
/** Hiding anything shorter in a reply would garble it. */
const ECHO_CHARS_MIN = 6;
/** A path or a parameter is told from a word by its `/` or `=`. */
const PART_CHARS_MIN = 4;
/** What stands before `example.com` or `example.com.cn`. An IP address has none. */
const SUBDOMAINS = /^(?:[^.]*\.)*?(?=[^.]+\.(?:(?:com?|net|org|gov|edu|ac)\.[a-z]{2}|[a-z][^.:]*)\.?(?::\d+)?$)/;

export type Viewer = Pick<Caller, 'roles' | 'scopes'>;

/** The host as anyone may see it, such as `*.example.com:8443`. Some services put the token in a subdomain. */
export function siteOf(address: string | URL): string {
  return new URL(address).host.replace(SUBDOMAINS, (subdomains) => subdomains && '*.');
}

/** No rule can tell every token from a word, so only an admin who could change an address sees more than its site. */
export function showAddress(address: string, viewer: Viewer): string {
  return hasRole(viewer, 'admin') && hasScope(viewer, 'manage') ? maskAddress(address) : outline(address);
}

/**
 * An address as an admin sees it: enough to check it, with the mask for each piece that looks like a token. Those are
 * the login, the query's values, the fragment, and whatever in the path is not a plain word.
 */
export function maskAddress(address: string): string {
  const { masked, pieces } = takeApart(address);
  return pieces.length > 0 ? masked : address;
}

/** What `maskAddress` hides, in each spelling that a server might echo it in. */
export function secretsIn(address: string): string[] {
  return spellingsOf(takeApart(address).pieces, ECHO_CHARS_MIN);
}

/** What to hide in a stored reply, which anyone may read: the host, the path and each parameter too. */
export function echoesOf(address: string | URL): string[] {
  const { href, host, hostname, pathname, search } = new URL(address);
  const parts = spellingsOf([...pathname.split('%7Bkey%7D'), ...search.slice(1).split('&')], PART_CHARS_MIN);
  return [...(siteOf(href) === host ? [] : [hostname]), ...parts, ...secretsIn(href)];
}

/** The address that `given` means: the saved one if it is that one's mask, and undefined if it is another's. */
export function unmaskAddress(given: string, saved: string | undefined): string | undefined {
  if (!given.includes(SECRET_MASK)) return given;
  return saved !== undefined && [maskAddress(saved), outline(saved)].includes(given) ? saved : undefined;
}

/** The longest goes first: hiding a part of it would leave the rest to be seen. */
export function hideSecrets(text: string, secrets: readonly (string | undefined)[]): string {
  return secrets
    .flatMap((secret) => (secret && text.includes(secret) ? [secret] : []))
    .sort((a, b) => b.length - a.length)
    .reduce((rest, secret) => rest.replaceAll(secret, SECRET_MASK), text);
}

/** As sent, as decoded, and with slashes escaped, as in PHP's JSON. */
function spellingsOf(pieces: readonly string[], charsMin: number): string[] {
  const decode = (piece: string): string => new URLSearchParams(`_=${piece}`).get('_') ?? piece;
  const read = pieces.flatMap((piece) => [piece, decode(piece)]).filter(({ length }) => length >= charsMin);
  return [...new Set(read.flatMap((piece) => [piece, piece.replaceAll('/', '\\/')]))];
}

function outline(address: string): string {
  return `${new URL(address).protocol}//${siteOf(address)}/${SECRET_MASK}`;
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
