'use client'

import { useTranslations } from 'next-intl'
import type { ReactElement, ReactNode } from 'react'
import { Logo } from '@/components/shell/logo'
import { CopyBlock } from '@/components/ui/copy-button'
import { Card } from '@/components/ui/layout'

interface StepProps {
  title: string
  help: ReactNode
  command: string
  programPath: string
}

function Step({ title, help, command, programPath }: StepProps): ReactElement {
  const t = useTranslations('runs.start')
  const installed = `actgate ${command}`
  const cloned = `node ${programPath} ${command}`
  return (
    <div className="grid gap-x-8 gap-y-3 border-t px-5 py-5 sm:px-8 md:grid-cols-[17rem_minmax(0,1fr)]">
      <div>
        <h3 className="font-medium">{title}</h3>
        <p className="mt-1 text-muted">{help}</p>
      </div>
      <div>
        <CopyBlock text={installed} label={t('copy', { command: installed })} />
        <p className="mt-3 mb-1.5 text-muted text-xs">{t('clone')}</p>
        <CopyBlock text={cloned} label={t('copy', { command: cloned })} />
      </div>
    </div>
  )
}

export function GetStarted({ programPath }: { programPath: string }): ReactElement {
  const t = useTranslations('runs.start')
  const code = (text: ReactNode): ReactElement => <code className="whitespace-nowrap text-xs">{text}</code>
  return (
    <Card>
      <div className="px-5 py-7 sm:px-8">
        <Logo className="mb-4 size-9" />
        <h2 className="font-semibold text-base">{t('title')}</h2>
        <p className="mt-1 max-w-xl text-muted">{t('description')}</p>
      </div>
      <Step title={t('demo')} help={t('demoHelp')} command="demo" programPath={programPath} />
      <Step
        title={t('connect')}
        help={t.rich('connectHelp', { code })}
        command={`connect --url ${location.origin}`}
        programPath={programPath}
      />
    </Card>
  )
}
