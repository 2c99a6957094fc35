export type Language = 'en' | 'zh';

const chosen = localStorage.getItem('language') ?? navigator.language;
export const language: Language = chosen.startsWith('zh') ? 'zh' : 'en';
export const locale: string =
  language === 'zh' ? 'zh-CN' : navigator.language.startsWith('en') ? navigator.language : 'en';
document.documentElement.lang = locale;

/** Each text stands in both languages where it is used, so that neither can lack one. */
export function t(english: string, chinese: string): string {
  return language === 'zh' ? chinese : english;
}

export function switchLanguage(): void {
  localStorage.setItem('language', language === 'zh' ? 'en' : 'zh');
  location.reload();
}
