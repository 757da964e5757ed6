'use client'

import { useTranslations } from 'next-intl'
import { type FormEvent, type ReactElement, useState } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { Input } from '@/components/ui/field'
import { readTypedPaths } from '@/lib/domain/paths/typed'
import type { PathRow } from './grant'
import { FlagBadge, type FlagOf, RemovedBadge } from './path-flag'
import type { Grant } from './use-grant'

interface PathEditorProps {
  grant: Grant
  flagOf: FlagOf
  canEdit: boolean
}

interface RowsProps {
  rows: PathRow[]
  flagOf: FlagOf
  /** Null where the paths can only be read. */
  onEdit: Grant['edit'] | null
}

function Rows({ rows, flagOf, onEdit }: RowsProps): ReactElement {
  const t = useTranslations('plan.paths')
  return (
    <ul>
      {rows.map(({ path, granted, requested, manifest, wasRemoved, isInsideClosed }) => (
        <li key={path}>
          <label className="-mx-2 flex items-center gap-2.5 rounded-md px-2 pointer-coarse:py-2 py-1 has-enabled:cursor-pointer has-enabled:hover:bg-subtle">
            <input
              type="checkbox"
              checked={granted}
              disabled={!onEdit || isInsideClosed}
              onChange={(event) => onEdit?.(path, event.target.checked)}
              className="size-4 shrink-0 accent-accent-solid"
            />
            <span className="flex min-w-0 flex-wrap items-center gap-x-2 text-xs leading-5">
              <span className={cn('wrap-anywhere font-mono', !granted && 'text-muted line-through')}>
                <Revealed text={path} />
              </span>
              <FlagBadge flag={flagOf(path)} />
              {wasRemoved ? <RemovedBadge /> : !requested && <Badge tone="accent">{t('added')}</Badge>}
              {isInsideClosed && <span className="text-muted">{t('insideClosed')}</span>}
              {manifest && (
                <span className="wrap-anywhere text-muted">
                  <Revealed text={t('companionOf', { manifest })} />
                </span>
              )}
            </span>
          </label>
        </li>
      ))}
    </ul>
  )
}

function AddPath({ grant: { typed, setTyped, edit } }: { grant: Grant }): ReactElement {
  const t = useTranslations('plan.paths')
  // Invalid text stays in the field with its error. It no longer blocks the Act button, since the reviewer has seen the error.
  const [refused, setRefused] = useState<{ text: string; unreadable: string } | null>(null)
  const text = refused?.text ?? typed

  function add(event: FormEvent): void {
    event.preventDefault()
    const result = readTypedPaths(text)
    setTyped('')
    if ('unreadable' in result) setRefused({ text, ...result })
    else for (const entry of result.entries) edit(entry, true)
  }

  return (
    <form onSubmit={add} className="mt-2 flex flex-wrap gap-2">
      <Input
        aria-label={t('addLabel')}
        aria-invalid={refused !== null}
        placeholder={t('addPlaceholder')}
        autoCapitalize="none"
        spellCheck={false}
        maxLength={4096}
        value={text}
        onChange={(event) => {
          setRefused(null)
          setTyped(event.target.value)
        }}
        className="w-0 flex-1"
      />
      <Button type="submit" disabled={text.trim() === ''}>
        {t('add')}
      </Button>
      {refused && (
        <p role="alert" className="basis-full text-danger text-xs">
          <Revealed text={t('invalid', { path: refused.unreadable })} />
        </p>
      )}
    </form>
  )
}

export default function PathEditor({ grant, flagOf, canEdit }: PathEditorProps): ReactElement {
  const t = useTranslations('plan.paths')
  const { rows } = grant
  const onEdit = canEdit ? grant.edit : null
  // Companion files, such as lockfiles, are collapsed unless they carry a warning.
  const folded = new Set(rows.filter((row) => row.manifest && !flagOf(row.path)))
  const flags = new Set(rows.flatMap((row) => (row.granted && flagOf(row.path)) || []))
  return (
    <fieldset className="min-w-0 border-b pb-3">
      <legend className="mb-1 font-medium">{t('title')}</legend>
      <div tabIndex={onEdit ? undefined : 0} className="-mx-2 max-h-[38dvh] overflow-y-auto px-2">
        {rows.length === 0 && <p className="text-muted text-xs">{t('none')}</p>}
        <Rows rows={rows.filter((row) => !folded.has(row))} flagOf={flagOf} onEdit={onEdit} />
        {folded.size > 0 && (
          <details>
            <summary className="-outline-offset-2 pointer-coarse:py-2.5 py-1 pl-1 text-muted text-xs">
              {t('companions', { count: folded.size })}
            </summary>
            <Rows rows={[...folded]} flagOf={flagOf} onEdit={onEdit} />
          </details>
        )}
        {[...flags].map((flag) => (
          <p key={flag} className="mt-1 text-muted text-xs">
            {t(`flagHints.${flag}`)}
          </p>
        ))}
      </div>
      {onEdit && <AddPath grant={grant} />}
    </fieldset>
  )
}
