import './no-eval.ts';
import '@fontsource-variable/inter/wght.css';
import './styles/base.css';
import './styles/frame.css';
import './styles/controls.css';
import './styles/content.css';
import './styles/pages.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { queries } from './data/api.ts';
import { App } from './frame/app.tsx';
import { ignoreSecondClick } from './frame/double-click.ts';

document.addEventListener('click', ignoreSecondClick, { capture: true });

createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={queries}>
    <App />
  </QueryClientProvider>,
);
