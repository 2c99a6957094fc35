import { Languages, Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { switchLanguage, t } from '../text/language.ts';
import { Button } from '../ui/button.tsx';
import { switchTheme, useIsDark } from './theme.ts';

export function Preferences(): ReactNode {
  const isDark = useIsDark();
  const theme = isDark ? t('Light theme', '浅色主题') : t('Dark theme', '深色主题');
  const other = t('中文', 'English');
  return (
    <>
      <Button tone="quiet" className="icon" onClick={switchLanguage} aria-label={other} title={other}>
        <Languages />
      </Button>
      <Button tone="quiet" className="icon" onClick={switchTheme} aria-label={theme} title={theme}>
        {isDark ? <Sun /> : <Moon />}
      </Button>
    </>
  );
}
