export const ODD_TEXTS = [
  'a\0b',
  'a\ud800',
  '😀👨‍👩‍👧',
  'a/b.c*>',
  '%_\\\'"{,}$1',
  '__proto__',
  'k'.repeat(5000),
  '界'.repeat(64),
];
const ODD_NUMBERS = [-1, 0.5, 2 ** 31, 2 ** 53 - 1, 1e300];
const ODD_TIMES = ['0000-01-01T00:00:00Z', '9999-12-31T23:59:59-23:59', '1900-01-01T00:00:00Z', '2999-12-31T00:00:00Z'];
/** Cursors as the lists write them, around values that no list would. */
const ODD_CURSORS = ['\0', '\ud800', 1e300, 2 ** 53 - 1, 0.5].flatMap((odd) =>
  [odd, [odd, odd], ['x', odd], [odd, 'x'], [odd, 1], { gateway: odd }].map((place) =>
    Buffer.from(JSON.stringify(place)).toString('base64url'),
  ),
);

/** Makes values from JSON Schemas. Any address leads to `ownUrl`, a server of the test's own. */
export function valuesFor(ownUrl: string) {
  const isAddress = (schema: any, name: string) => schema.format === 'uri' || name.endsWith('url');
  const choices = (schema: any): any[] | undefined => schema.anyOf ?? schema.oneOf;

  /** The least that has a chance of being valid. Whatever it names is called `x`. */
  function plain(schema: any, name = ''): any {
    if (choices(schema)) return plain(choices(schema)![0], name);
    if (schema.const ?? schema.enum) return schema.const ?? schema.enum[0];
    if (schema.type === 'object')
      return Object.fromEntries((schema.required ?? []).map((key) => [key, plain(schema.properties[key], key)]));
    if (schema.type === 'array') return [plain(schema.items ?? {}, name)];
    if (schema.type === 'boolean') return true;
    if (schema.type === 'integer' || schema.type === 'number') return Math.max(schema.minimum ?? 1, 1);
    if (schema.format === 'date-time') return '2027-01-05T00:00:00Z';
    if (isAddress(schema, name)) return ownUrl;
    return name.includes('sha256') ? '0'.repeat(64) : name === 'timezone' ? 'UTC' : 'x';
  }

  /** `base`, with one odd value at a time in each place that the schema or `base` has. */
  function* odd(schema: any, base: any = plain(schema), name = ''): Generator<any> {
    if (choices(schema)) for (const choice of choices(schema)!) yield* odd(choice, plain(choice, name), name);
    else if (schema.type === 'object') {
      yield { ...base, 'a\0\ud800': 'x' };
      for (const key of Object.keys(schema.properties ?? base)) {
        const member = schema.properties?.[key] ?? {};
        for (const value of odd(member, base[key] ?? plain(member, key), key)) yield { ...base, [key]: value };
      }
    } else if (schema.type === 'array') for (const item of odd(schema.items ?? {}, base[0], name)) yield [item];
    else if (schema.type === 'integer' || schema.type === 'number') yield* ODD_NUMBERS;
    else if (schema.format === 'date-time') yield* ODD_TIMES;
    else if (isAddress(schema, name)) yield* ODD_TEXTS.map((text) => `${ownUrl}/${text}`);
    else if (!schema.enum && !schema.const && !['boolean', 'null'].includes(schema.type))
      yield* name === 'cursor' ? [...ODD_TEXTS, ...ODD_CURSORS] : ODD_TEXTS;
  }

  return { plain, odd };
}

/** A lone surrogate has no UTF-8, so it goes as the bytes that a careless client would send. */
export function percentEncoded(value: unknown): string {
  return String(value).split('\ud800').map(encodeURIComponent).join('%ED%A0%80');
}
