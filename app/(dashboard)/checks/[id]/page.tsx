import type { Metadata } from 'next'
import { getTranslations } from 'next-intl/server'
import type { ReactElement } from 'react'
import { CheckPage } from '@/components/claims/check-page'
import { readForPage } from '@/lib/transport/page'

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('claims.check'))('title') }
}

export default async function Page({ params }: { params: Promise<{ id: string }> }): Promise<ReactElement> {
  const check = await readForPage('getCheck', { id: (await params).id })
  return <CheckPage id={check.id} />
}
