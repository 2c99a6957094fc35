import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { requireFreshId } from '../data/fresh-id.ts';
import { WORDS } from '../text/words.ts';
import { FormDialog } from './dialog.tsx';
import { Field } from './fields.tsx';

interface Props<Body> {
  /** Names the button that makes a new one. */
  adding: string;
  /** Absent for a new one, whose id must be none of `taken`. */
  id?: string;
  taken?: readonly { id: string }[];
  initial?: Partial<Body>;
  /** `initial` as it would be now. */
  reread: (id: string) => Promise<Partial<Body>>;
  submit?: string;
  primary?: boolean;
  put: (id: string, body: Body) => Promise<unknown>;
  children: ReactNode;
}

/** The dialog that adds or edits something that is saved whole under an id. */
export function PutDialog<Body>({
  adding,
  id,
  taken,
  initial,
  reread,
  submit = WORDS.save,
  primary,
  put,
  children,
}: Props<Body>): ReactNode {
  async function send({ id: typed, ...body }: { id: string }): Promise<string> {
    await requireFreshId(typed, taken ?? []);
    await put(typed, body as Body);
    return WORDS.saved;
  }
  const opener = id
    ? { title: `${WORDS.edit} ${id}`, label: WORDS.edit, button: { tone: 'quiet' as const } }
    : {
        title: adding,
        label: (
          <>
            <Plus /> {adding}
          </>
        ),
        button: primary ? { tone: 'primary' as const, 'data-key': 'c' } : undefined,
      };
  return (
    <FormDialog<{ id: string }>
      {...opener}
      initial={{ ...initial, id }}
      reread={id ? async () => ({ ...(await reread(id)), id }) : undefined}
      submit={submit}
      send={send}
    >
      {!id && <Field name="id" label={WORDS.id} hint={WORDS.idHint} required />}
      {children}
    </FormDialog>
  );
}
