import { Check, type LucideIcon, Moon, Sun, SunMoon } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { chooseTheme, type ThemeChoice, useTheme } from '../store/theme.ts';
import { IconButton, MenuFrame } from './controls.tsx';

export const THEMES: Record<ThemeChoice, { label: string; icon: LucideIcon }> = {
  system: { label: 'Follow the system', icon: SunMoon },
  light: { label: 'Light', icon: Sun },
  dark: { label: 'Dark', icon: Moon },
};

export function ThemeMenu(): ReactNode {
  const { choice } = useTheme();
  return (
    <MenuFrame trigger={<IconButton label="Theme" icon={THEMES[choice].icon} />}>
      <DropdownMenu.RadioGroup value={choice} onValueChange={(chosen) => chooseTheme(chosen as ThemeChoice)}>
        {Object.entries(THEMES).map(([value, { label, icon: Icon }]) => (
          <DropdownMenu.RadioItem key={value} value={value} className="inline">
            <Icon size={15} aria-hidden />
            {label}
            <DropdownMenu.ItemIndicator className="tick">
              <Check size={15} aria-hidden />
            </DropdownMenu.ItemIndicator>
          </DropdownMenu.RadioItem>
        ))}
      </DropdownMenu.RadioGroup>
    </MenuFrame>
  );
}
