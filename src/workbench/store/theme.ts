import { create } from 'zustand';

export type ThemeChoice = 'system' | 'light' | 'dark';

/** public/theme.js reads it, before the page is first painted. */
const KEY = 'telltale-theme';

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

interface Theme {
  choice: ThemeChoice;
  isDark: boolean;
}

function themeOf(word: string | null | undefined): Theme {
  const choice = word === 'light' || word === 'dark' ? word : 'system';
  return { choice, isDark: choice === 'system' ? systemIsDark.matches : choice === 'dark' };
}

export const useTheme = create<Theme>(() => themeOf(document.documentElement.dataset.theme));

function show(word: string | null): void {
  const theme = themeOf(word);
  document.documentElement.dataset.theme = theme.choice;
  useTheme.setState(theme);
}

export function chooseTheme(choice: ThemeChoice): void {
  show(choice);
  try {
    localStorage.setItem(KEY, choice);
  } catch {
    // Where the browser stores nothing, the choice lasts as long as the page.
  }
}

systemIsDark.addEventListener('change', () => show(useTheme.getState().choice));
addEventListener('storage', ({ key, newValue }) => key === KEY && show(newValue));
