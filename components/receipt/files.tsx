'use client'

import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { FilePath } from '@/components/changes/file-frame'
import { AttributionBadges, EditBadges, LineCounts } from '@/components/changes/labels'
import { Revealed } from '@/components/markdown/revealed'
import { Button, buttonClass } from '@/components/ui/button'
import { API_PREFIX } from '@/lib/contracts/operation'
import type { RunResult } from '@/lib/contracts/resources/result'

const MOST_SHOWN = 12

/** The net change against the plan. */
export function ReceiptFiles({
  result,
  onSeeChanges,
}: {
  result: RunResult
  onSeeChanges: () => void
}): ReactElement {
  const t = useTranslations('receipt')
  const { untouched } = result
  const files = result.files.toSorted((one, other) => Number(other.drift) - Number(one.drift))
  return (
    <>
      <p>
        <span className="mr-2">{t('files', { count: files.length })}</span>
        <LineCounts edits={[result]} />
      </p>
      <ul className="divide-y rounded-md border empty:hidden">
        {files.slice(0, MOST_SHOWN).map((file) => (
          <li key={file.path} className="flex items-start gap-2 px-3 py-1.5">
            <span className="flex min-w-0 flex-1 flex-wrap gap-x-2 gap-y-1">
              <FilePath path={file.path} oldPath={file.old_path} />
              {file.drift && <AttributionBadges of={{ attribution: 'drift', resolution: null }} />}
              <EditBadges status={file.status} edits={[file]} />
            </span>
            <LineCounts edits={[file]} />
          </li>
        ))}
        {files.length > MOST_SHOWN && (
          <li className="px-3 py-1.5 text-muted text-xs">
            {t('more', { count: files.length - MOST_SHOWN })}
          </li>
        )}
      </ul>
      {untouched.length > 0 && (
        <p className="text-muted text-xs/5">
          {t('untouched')}{' '}
          <code>
            <Revealed text={untouched.slice(0, MOST_SHOWN).join(', ')} />
          </code>{' '}
          {untouched.length > MOST_SHOWN && t('more', { count: untouched.length - MOST_SHOWN })}
        </p>
      )}
      {files.length > 0 && (
        <div className="flex flex-wrap gap-2">
          <Button size="sm" onClick={onSeeChanges}>
            {t('seeDiff')}
          </Button>
          <a
            download
            href={`${API_PREFIX}/runs/${result.run_id}/result.patch`}
            className={buttonClass({ variant: 'ghost', size: 'sm' })}
          >
            {t('download')}
          </a>
        </div>
      )}
    </>
  )
}
