import { useMutation } from '@tanstack/react-query';
import type { ComponentProps, ReactNode } from 'react';
import { tell, tellFailure } from './toast.tsx';

export type ButtonProps = ComponentProps<'button'> & { tone?: 'primary' | 'danger' | 'quiet'; busy?: boolean };

export function Button({ tone, busy, className = '', ...rest }: ButtonProps): ReactNode {
  const classes = `button ${tone ?? ''} ${className}`;
  // Not `disabled` while busy, which would drop the keyboard's focus.
  const waiting = busy && { 'aria-disabled': true, 'data-busy': true, onClick: ignore };
  return <button type="button" className={classes} {...rest} {...waiting} />;
}

function ignore(event: { preventDefault(): void }): void {
  event.preventDefault();
}

/** Does something at once, and tells the outcome: a string that `act` gives, or its failure. */
export function ActButton({ act, ...rest }: ButtonProps & { act: () => Promise<unknown> }): ReactNode {
  const { mutate, isPending } = useMutation({
    mutationFn: act,
    onSuccess: (news) => typeof news === 'string' && tell(news),
    onError: tellFailure,
  });
  return <Button {...rest} busy={isPending} onClick={() => mutate()} />;
}
