import { z } from 'zod';

export const HttpUrl = z.url({ protocol: /^https?$/ });

export const BaseUrl = HttpUrl.refine((url) => !/[?#@]/.test(url), 'Give the host root, with no query or password.')
  .optional()
  .describe('Takes the place of the platform’s origin, for a proxy or a simulator.');

/** An id, secret or token as pasted from an admin console. It travels in URLs and headers. */
export const Credential = z
  .string()
  .trim()
  .regex(/^[!-~]{1,512}$/, 'Expected ASCII letters, digits and signs, with no spaces.');

export const RobotConfig = z.strictObject({
  url: HttpUrl.describe('The robot’s webhook address, as the platform hands it out.'),
  secret: Credential.optional().describe('The signing secret, if the robot’s security settings ask for signatures.'),
  keyword: z
    .string()
    .trim()
    .min(1)
    .max(30)
    .optional()
    .describe('One of the robot’s keywords, if it has any. It heads every message.'),
  base_url: BaseUrl,
});
export type RobotConfig = z.infer<typeof RobotConfig>;

/** `path` under an origin, with the query values that are set. */
export function endpoint(origin: string, path: string, query: Readonly<Record<string, string | undefined>> = {}): URL {
  const url = new URL(origin.replace(/\/$/, '') + path);
  for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, value);
  return url;
}
