'use client'

import { Languages, type LucideIcon, Monitor, Moon, Sun } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useLocale, useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Button } from '@/components/ui/button'
import { Menu, MenuChoices, MenuSeparator } from '@/components/ui/menu'
import { savePreference, THEMES, type Theme } from '@/lib/client/preferences'
import { useTheme } from '@/lib/client/theme'
import { LANGUAGES, type Language } from '@/lib/domain/language'
import { LANGUAGE_COOKIE, LANGUAGE_NAMES, LANGUAGE_TAGS } from '@/lib/i18n/negotiate'

const THEME_ICONS: Record<Theme, LucideIcon> = { system: Monitor, light: Sun, dark: Moon }

function ThemeLabel({ theme }: { theme: Theme }): ReactElement {
  const t = useTranslations('shell.theme')
  const Icon = THEME_ICONS[theme]
  return (
    <>
      <Icon aria-hidden />
      {t(theme)}
    </>
  )
}

export function PreferenceChoices(): ReactElement {
  const t = useTranslations('shell')
  const router = useRouter()
  const language = useLocale()
  const { theme, setTheme } = useTheme()

  function setLanguage(next: Language): void {
    savePreference(LANGUAGE_COOKIE, next)
    router.refresh()
  }

  return (
    <>
      <MenuChoices
        label={t('theme.title')}
        value={theme}
        onChange={setTheme}
        choices={THEMES.map((value) => ({ value, label: <ThemeLabel theme={value} /> }))}
      />
      <MenuSeparator />
      <MenuChoices
        label={t('language')}
        value={language}
        onChange={setLanguage}
        choices={LANGUAGES.map((value) => ({
          value,
          label: <span lang={LANGUAGE_TAGS[value]}>{LANGUAGE_NAMES[value]}</span>,
        }))}
      />
    </>
  )
}

/** For pages outside the signed-in shell. */
export function PreferencesMenu(): ReactElement {
  const t = useTranslations('shell')
  return (
    <Menu
      trigger={
        <Button variant="ghost" size="icon" aria-label={t('preferences')}>
          <Languages aria-hidden />
        </Button>
      }
    >
      <PreferenceChoices />
    </Menu>
  )
}
