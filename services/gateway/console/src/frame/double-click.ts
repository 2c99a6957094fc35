/**
 * An action can end between the halves of a double click, and leave something else under the pointer: Resume where
 * Pause was, or another row. So the second half presses nothing, unless the control has `data-repeats`.
 */
export function ignoreSecondClick(event: MouseEvent): void {
  const control = (event.target as Element).closest('button, a, tr.opens');
  if (event.detail < 2 || !control || control.hasAttribute('data-repeats')) return;
  event.preventDefault();
  event.stopPropagation();
}
