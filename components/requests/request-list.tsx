'use client'

import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { ActionError } from '@/components/ui/action-error'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { deferred } from '@/components/ui/deferred'
import { useOpenDialog } from '@/components/ui/dialog-host'
import { toast } from '@/components/ui/toast'
import { answerRequest } from '@/lib/client/actions'
import { useAction } from '@/lib/client/use-action'
import { useDebounced } from '@/lib/client/use-debounced'
import { useCan } from '@/lib/client/viewer'
import type { CommandRequest } from '@/lib/contracts/resources/request'
import type { RunSummary } from '@/lib/contracts/resources/run'
import { ALLOWANCES } from '@/lib/domain/requests'

const SaveRuleDialog = deferred(() => import('./save-rule-dialog'))

const SETTLES_AFTER_MS = 700

interface RequestProps {
  run: RunSummary
  request: CommandRequest
  /** False just after the list has changed, so that a double click cannot answer the request that moved up. */
  isSettled: boolean
}

function folderOf({ cwd, root }: CommandRequest): string | null {
  if (cwd === null || cwd === '.') return root
  return root === null || cwd.startsWith('/') ? cwd : `${root}/${cwd}`
}

function Answers({ run, request, isSettled }: RequestProps): ReactElement {
  const t = useTranslations('requests')
  const mayAddRule = useCan('administer') && request.proposed_rule !== null
  const openDialog = useOpenDialog()
  const answer = useAction(answerRequest, {
    onSuccess: (_request, { allow }) => toast.success(t(`done.${allow}`)),
  })
  const disabled = !isSettled || answer.isPending
  return (
    <>
      <div className="grid grid-cols-2 gap-2 sm:flex sm:flex-wrap">
        {ALLOWANCES.map((allow) => (
          <Button
            key={allow}
            data-approval={allow === 'no' ? undefined : allow}
            variant={({ once: 'primary', run: 'secondary', no: 'danger' } as const)[allow]}
            disabled={disabled}
            pending={answer.isPending && answer.variables.allow === allow}
            onClick={() => answer.mutate({ id: run.id, request: request.id, allow })}
            className={cn(allow === 'no' && !mayAddRule && 'col-span-2')}
          >
            {t(`allow.${allow}`)}
          </Button>
        ))}
        {mayAddRule && (
          <Button
            variant="ghost"
            disabled={disabled}
            onClick={() =>
              openDialog((close) => <SaveRuleDialog run={run} request={request} onClose={close} />)
            }
            className="sm:ml-auto"
          >
            {t('rule.open')}
          </Button>
        )}
      </div>
      <ActionError action={answer} />
    </>
  )
}

function Request(props: RequestProps): ReactElement {
  const t = useTranslations('requests')
  const { request } = props
  const mayAnswer = useCan('review')
  const kind = request.command === null ? 'tool' : 'command'
  const folder = folderOf(request)
  return (
    <section
      aria-label={t(`title.${kind}`)}
      className="space-y-2.5 rounded-lg border border-warning/40 bg-surface p-3"
    >
      <p className="font-medium">{t(`title.${kind}`)}</p>
      {/* It is never cut or scrolled: what is hidden would be allowed unseen. */}
      <pre className="wrap-anywhere whitespace-pre-wrap rounded-md border bg-subtle px-3 py-2 text-[0.8125rem]">
        <Revealed text={request.command ?? request.tool ?? ''} />
      </pre>
      <dl className="grid grid-cols-[auto_minmax(0,1fr)] items-baseline gap-x-3 gap-y-1 text-[0.8125rem]">
        {kind === 'command' && (
          <>
            <dt className="text-muted">{t('folder')}</dt>
            <dd className={cn('wrap-anywhere', folder !== null && 'font-mono text-xs')}>
              {folder === null ? t('root') : <Revealed text={folder} />}
            </dd>
          </>
        )}
        <dt className="text-muted">{t('reason')}</dt>
        <dd className="wrap-anywhere whitespace-pre-wrap">
          <Revealed text={request.reason} />
        </dd>
      </dl>
      {request.masked && <p className="text-muted text-xs">{t('masked')}</p>}
      {kind === 'tool' && <p className="text-muted text-xs">{t('anyInput')}</p>}
      {mayAnswer && <Answers {...props} />}
    </section>
  )
}

/** What a run's agent has asked to be allowed, with the buttons that answer it. */
export function RequestList({
  run,
  className,
}: {
  run: RunSummary
  className?: string
}): ReactElement | null {
  const ids = run.requests.map(({ id }) => id).join()
  const isSettled = useDebounced(ids, SETTLES_AFTER_MS) === ids
  if (run.requests.length === 0) return null
  return (
    <div className={cn('space-y-2', className)}>
      {run.requests.map((request) => (
        <Request key={request.id} run={run} request={request} isSettled={isSettled} />
      ))}
    </div>
  )
}
