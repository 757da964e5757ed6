import type { Metadata } from 'next'
import { getTranslations } from 'next-intl/server'

export { RunsPage as default } from '@/components/runs/runs-page'

export async function generateMetadata(): Promise<Metadata> {
  const t = await getTranslations('runs')
  return { title: t('title') }
}
