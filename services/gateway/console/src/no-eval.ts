import { z } from 'zod';

// Otherwise zod tries `new Function` as each shape is defined, which the page's security policy reports.
z.config({ jitless: true });
