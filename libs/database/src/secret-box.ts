import { createCipheriv, createDecipheriv, hash, randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { sql, type Kysely } from 'kysely';
import { SetupError } from './errors.ts';

const CIPHER = 'aes-256-gcm';
const KEY_BYTES = 32;
const HOW_TO_MAKE_A_KEY = 'Make one with `openssl rand -base64 32`, and give every service the same.';

/** Encrypts secrets for tables and messages. The first key seals; the others still open what they sealed. */
export class SecretBox {
  readonly #keys: ReadonlyMap<string, Buffer>;
  readonly #sealingKey: Buffer;
  readonly keyId: string;

  /** `keys` is base64 keys, separated by commas or white space. */
  constructor(keys: string) {
    const decoded = keys
      .trim()
      .split(/[\s,]+/)
      .map((key) => Buffer.from(key, 'base64'));
    const [first] = decoded;
    if (!first || decoded.some((key) => key.length !== KEY_BYTES)) {
      throw new SetupError(`A secret key must be ${KEY_BYTES} bytes in base64. ${HOW_TO_MAKE_A_KEY}`);
    }
    this.#keys = new Map(decoded.map((key) => [idOf(key), key]));
    this.#sealingKey = first;
    this.keyId = idOf(first);
  }

  holds(keyId: string): boolean {
    return this.#keys.has(keyId);
  }

  seal(value: unknown): string {
    const iv = randomBytes(12);
    const cipher = createCipheriv(CIPHER, this.#sealingKey, iv);
    const encrypted = Buffer.concat([cipher.update(JSON.stringify(value)), cipher.final()]);
    return [this.keyId, ...[iv, cipher.getAuthTag(), encrypted].map((part) => part.toString('base64url'))].join('.');
  }

  open(sealed: string): unknown {
    const [keyId = '', iv = '', tag = '', encrypted = ''] = sealed.split('.');
    const key = this.#keys.get(keyId);
    if (!key) {
      throw new SetupError(
        `A secret was sealed with key ${keyId}. Add that key to COUNTERSIGN_SECRET_KEY, after a comma.`,
      );
    }
    const decipher = createDecipheriv(CIPHER, key, Buffer.from(iv, 'base64url'), { authTagLength: 16 });
    decipher.setAuthTag(Buffer.from(tag, 'base64url'));
    return JSON.parse(Buffer.concat([decipher.update(encrypted, 'base64url'), decipher.final()]).toString());
  }
}

/** The keys from the environment, or from the file that a local stack names in its database's settings. */
export async function loadSecretBox<Tables>(db: Kysely<Tables>): Promise<SecretBox> {
  if (process.env.COUNTERSIGN_SECRET_KEY) return new SecretBox(process.env.COUNTERSIGN_SECRET_KEY);
  const { rows } = await sql<{ file: string | null }>`
    select current_setting('countersign.secret_key_file', true) as file`.execute(db);
  const file = process.env.COUNTERSIGN_SECRET_KEY_FILE ?? rows[0]?.file;
  if (!file) throw new SetupError(`Set COUNTERSIGN_SECRET_KEY, which encrypts channel secrets. ${HOW_TO_MAKE_A_KEY}`);
  const keys = await readFile(file, 'utf8').catch((cause: unknown) => {
    throw new SetupError(`Cannot read the secret key in ${file}. Set COUNTERSIGN_SECRET_KEY to its content.`, {
      cause,
    });
  });
  return new SecretBox(keys);
}

function idOf(key: Buffer): string {
  return hash('sha256', key).slice(0, 8);
}
