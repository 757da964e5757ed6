import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import type { Run } from '@/lib/contracts/resources/run'
import { FlagBadge, RemovedBadge, useFlagOf } from '../bar/path-flag'
import { useRemovedPaths } from '../use-revision'
import { ChangedLine } from './text-changes'

export function PathChanges({
  run,
  before,
  after,
}: {
  run: Run
  before: string[]
  after: string[]
}): ReactElement {
  const t = useTranslations('plan.compare')
  const flagOf = useFlagOf(run.id)
  const removed = new Set(useRemovedPaths(run))
  const [had, has] = [new Set(before), new Set(after)]
  const changed = [...after.filter((path) => !had.has(path)), ...before.filter((path) => !has.has(path))]
  if (changed.length === 0) return <p className="text-muted">{t('samePaths')}</p>
  return (
    <div className="overflow-clip rounded-lg border">
      {changed.map((path) => (
        <ChangedLine key={path} kind={has.has(path) ? 'added' : 'removed'}>
          <span className="flex flex-wrap items-center gap-x-2">
            <span>
              <Revealed text={path} />
            </span>
            {has.has(path) && <FlagBadge flag={flagOf(path)} />}
            {has.has(path) && removed.has(path) && <RemovedBadge />}
          </span>
        </ChangedLine>
      ))}
    </div>
  )
}
