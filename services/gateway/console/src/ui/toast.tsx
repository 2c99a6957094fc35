import { Toast } from '@base-ui/react/toast';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '../text/language.ts';
import { explain } from '../text/refusals.ts';

const manager = Toast.createToastManager();

export function tell(news: string): void {
  manager.add({ title: news });
}

/** It stays until it is closed. */
export function tellFailure(error: Error): void {
  manager.add({ title: explain(error), type: 'error', timeout: 0 });
}

export function Toasts(): ReactNode {
  return (
    <Toast.Provider toastManager={manager}>
      <Toast.Viewport className="toasts" aria-label={t('Notifications', '通知')}>
        <ToastList />
      </Toast.Viewport>
    </Toast.Provider>
  );
}

function ToastList(): ReactNode {
  return Toast.useToastManager().toasts.map((toast) => (
    <Toast.Root key={toast.id} toast={toast} className="toast">
      <Toast.Title render={<p />} />
      <Toast.Close className="button quiet icon" aria-label={t('Close', '关闭')} aria-hidden={false}>
        <X />
      </Toast.Close>
    </Toast.Root>
  ));
}
