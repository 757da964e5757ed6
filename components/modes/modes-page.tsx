'use client'

import { Ban, Check, Plus } from 'lucide-react'
import Link from 'next/link'
import { useFormatter, useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Card, Page, PageHeader } from '@/components/ui/layout'
import { QueryFallback } from '@/components/ui/query-fallback'
import { Table, Td, Th } from '@/components/ui/table'
import { useOperation } from '@/lib/client/queries'
import { useCan } from '@/lib/client/viewer'
import type { ModeEntry } from '@/lib/contracts/operations/modes'
import type { BuiltInModeId } from '@/lib/domain/modes'
import { AddMode } from './add-mode'

export function ModesPage(): ReactElement {
  const t = useTranslations('modes')
  const [isAdding, setIsAdding] = useState(false)
  const table = useOperation('listModes', {})
  const use = useOperation('getModeUse', {}).data?.modes
  const addButton = (
    <Button onClick={() => setIsAdding(true)}>
      <Plus aria-hidden />
      {t('add.title')}
    </Button>
  )

  return (
    <Page>
      <PageHeader
        title={t('title')}
        description={t('description')}
        actions={useCan('administer') && addButton}
      />
      <Card>
        {table.data ? (
          <Table label={t('title')}>
            <thead>
              <tr>
                <Th>{t('mode')}</Th>
                <Th className="whitespace-normal">{t('diff')}</Th>
                <Th className="text-right">{t('runs')}</Th>
                <Th className="text-right">{t('violations')}</Th>
              </tr>
            </thead>
            <tbody>
              {table.data.modes.map((mode) => (
                <ModeRow
                  key={mode.id}
                  mode={mode}
                  use={use && (use.find(({ id }) => id === mode.id) ?? UNUSED)}
                />
              ))}
            </tbody>
          </Table>
        ) : (
          <QueryFallback query={table} lines={8} />
        )}
      </Card>
      {isAdding && <AddMode onClose={() => setIsAdding(false)} />}
    </Page>
  )
}

const UNUSED = { runs: 0, violations: 0, early_tries: 0 }

function ModeRow({ mode, use }: { mode: ModeEntry; use: typeof UNUSED | undefined }): ReactElement {
  const t = useTranslations('modes')
  const query = `?mode=${encodeURIComponent(mode.id)}`
  return (
    <tr>
      <Td className="max-sm:pr-0">
        <p className="flex flex-wrap items-center gap-x-2 font-medium">
          {mode.id}
          {!mode.built_in && <Badge>{t('added')}</Badge>}
        </p>
        <p className="wrap-anywhere text-muted text-xs">
          {mode.built_in ? t(`purposes.${mode.id as BuiltInModeId}`) : mode.description}
        </p>
      </Td>
      <Td className="max-sm:pr-0">
        <Badge tone={mode.allows_diff ? 'success' : 'neutral'}>
          {mode.allows_diff ? <Check aria-hidden /> : <Ban aria-hidden />}
          {t(mode.allows_diff ? 'yes' : 'never')}
        </Badge>
      </Td>
      <Count value={use?.runs} href={`/runs${query}&show_empty=true`} />
      <Count value={use && use.violations - use.early_tries} href={`/audit${query}&period=all`} />
    </tr>
  )
}

function Count({ value, href }: { value: number | undefined; href: string }): ReactElement {
  const format = useFormatter()
  return (
    <Td className="text-right text-muted tabular-nums">
      {value ? (
        <Link href={href} className="link inline-block min-w-6 py-1">
          {format.number(value)}
        </Link>
      ) : (
        value
      )}
    </Td>
  )
}
