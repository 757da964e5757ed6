import type { Metadata } from 'next'
import { getTranslations } from 'next-intl/server'

export { ModesPage as default } from '@/components/modes/modes-page'

export async function generateMetadata(): Promise<Metadata> {
  const t = await getTranslations('modes')
  return { title: t('title') }
}
