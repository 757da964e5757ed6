import type { Metadata } from 'next'
import { getTranslations } from 'next-intl/server'

export { AuditPage as default } from '@/components/audit/audit-page'

export async function generateMetadata(): Promise<Metadata> {
  const t = await getTranslations('audit')
  return { title: t('title') }
}
