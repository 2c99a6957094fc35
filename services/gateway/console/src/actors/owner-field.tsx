import type { ReactNode } from 'react';
import { useFormContext } from 'react-hook-form';
import { useActorIds } from '../data/choices.ts';
import { t } from '../text/language.ts';
import { WORDS } from '../text/words.ts';
import { Select } from '../ui/fields.tsx';

/** Left out, the owner is whoever first saves a thing. So blank means "you" only for a new one. */
export function OwnerField({ hint }: { hint: string }): ReactNode {
  const blank = useFormContext().formState.defaultValues?.owner ? undefined : t('You', '你自己');
  return <Select name="owner" label={WORDS.owner} options={useActorIds().people} blank={blank} hint={hint} />;
}
