import { z } from 'zod';
import { baseUrl, credential, httpUrl } from '@countersign/contracts';

export const RobotConfig = z.strictObject({
  url: httpUrl.describe('The robot’s webhook address, as the platform hands it out.'),
  secret: credential.optional().describe('The signing secret, if the robot’s security settings ask for signatures.'),
  keyword: z
    .string()
    .trim()
    .min(1)
    .max(30)
    .optional()
    .describe('One of the robot’s keywords, if it has any. It heads every message.'),
  base_url: baseUrl,
});
export type RobotConfig = z.infer<typeof RobotConfig>;

/** `path` under an origin, with the query values that are set. */
export function endpoint(origin: string, path: string, query: Readonly<Record<string, string | undefined>> = {}): URL {
  const url = new URL(origin.replace(/\/$/, '') + path);
  for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, value);
  return url;
}
