import type { Metadata } from 'next'
import { getTranslations } from 'next-intl/server'

export { ActivityPage as default } from '@/components/activity/activity-page'

export async function generateMetadata(): Promise<Metadata> {
  const t = await getTranslations('activity')
  return { title: t('title') }
}
