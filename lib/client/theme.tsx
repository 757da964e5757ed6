'use client'

import { createContext, type ReactElement, type ReactNode, useContext, useState } from 'react'
import { savePreference, THEME_COOKIE, type Theme } from './preferences'
import { useMediaQuery } from './use-media-query'

interface ThemeState {
  theme: Theme
  /** What is on screen, for renderers that cannot read CSS variables. */
  resolved: 'light' | 'dark'
  setTheme: (theme: Theme) => void
}

const ThemeContext = createContext<ThemeState | null>(null)

export function ThemeProvider({ initial, children }: { initial: Theme; children: ReactNode }): ReactElement {
  const [theme, setState] = useState(initial)
  const system = useMediaQuery('(prefers-color-scheme: dark)') ? 'dark' : 'light'

  function setTheme(next: Theme): void {
    document.documentElement.dataset.theme = next
    savePreference(THEME_COOKIE, next)
    setState(next)
  }

  return (
    <ThemeContext value={{ theme, resolved: theme === 'system' ? system : theme, setTheme }}>
      {children}
    </ThemeContext>
  )
}

export function useTheme(): ThemeState {
  const state = useContext(ThemeContext)
  if (!state) throw new Error('useTheme needs a ThemeProvider above it')
  return state
}
