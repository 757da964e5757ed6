import type { Metadata } from 'next'
import { getTranslations } from 'next-intl/server'
import type { ReactElement } from 'react'
import { ConnectForm } from '@/components/connect/connect-form'
import { Callout } from '@/components/ui/callout'
import { Page, PageHeader } from '@/components/ui/layout'
import { TOKEN_HASH } from '@/lib/domain/connection/sign-in'
import { readForPage } from '@/lib/transport/page'

interface Props {
  searchParams: Promise<Record<string, string | string[] | undefined>>
}

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('connect'))('title') }
}

export default async function ConnectPage({ searchParams }: Props): Promise<ReactElement> {
  const query = await searchParams
  const field = (name: string): string => String(query[name] ?? '').slice(0, 100)
  const { projects } = await readForPage('listProjects', {})
  const t = await getTranslations('connect')
  const isMachine = field('machine') === 'true'
  const link =
    TOKEN_HASH.test(field('hash')) && (await readForPage('getConnection', { token_hash: field('hash') }))
  return (
    <Page className="max-w-lg">
      <PageHeader title={t('title')} description={t(isMachine ? 'machineDescription' : 'description')} />
      {link ? (
        <ConnectForm
          tokenHash={field('hash')}
          tokenName={field('name')}
          isMachine={isMachine}
          suggested={field('project')}
          projects={projects.filter(({ archived }) => !archived)}
          wasUsed={link.status !== 'open'}
        />
      ) : (
        <Callout tone="warning">{t('brokenLink')}</Callout>
      )}
    </Page>
  )
}
