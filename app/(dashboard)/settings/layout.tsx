import type { Metadata } from 'next'
import { getTranslations } from 'next-intl/server'

export { SettingsFrame as default } from '@/components/settings/settings-frame'

export async function generateMetadata(): Promise<Metadata> {
  const t = await getTranslations('settings')
  return { title: t('title') }
}
