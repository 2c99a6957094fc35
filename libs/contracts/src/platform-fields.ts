// Config fields that channels and chat bots share.
import { z } from 'zod';

export const httpUrl = z.url({ protocol: /^https?$/ });

export const baseUrl = httpUrl
  .refine((url) => !/[?#@]/.test(url), 'must be the root of a host, with no query or password')
  .optional()
  .describe('Takes the place of the platform’s origin, for a proxy or a simulator.');

/** An id, secret or token as pasted from an admin console. It travels in URLs and headers. */
export const credential = z
  .string()
  .trim()
  .regex(/^[!-~]{1,512}$/, 'must be ASCII letters, digits and signs, with no spaces');

export const encodingAesKey = z
  .string()
  .trim()
  .regex(/^[A-Za-z0-9+/]{43}$/, 'must be the 43 characters of the EncodingAESKey');
