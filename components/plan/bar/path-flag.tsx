import { Lock, TriangleAlert } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { type ReactElement, useMemo } from 'react'
import { Badge } from '@/components/ui/badge'
import { useOperation } from '@/lib/client/queries'
import { type PathFlag, pathFlagger } from './grant'

export type FlagOf = (path: string) => PathFlag | null

export function useFlagOf(runId: string, guessed?: readonly string[]): FlagOf {
  const projectList = useOperation('listRevisions', { id: runId }).data?.protected_paths
  return useMemo(() => pathFlagger(projectList ?? [], guessed), [projectList, guessed])
}

export function FlagBadge({ flag }: { flag: PathFlag | null }): ReactElement | null {
  const t = useTranslations('plan.paths')
  if (!flag) return null
  return (
    <Badge
      tone={flag === 'protected' ? 'danger' : 'warning'}
      title={t(`flagHints.${flag}`)}
      className="font-sans"
    >
      {flag === 'protected' ? <Lock aria-hidden /> : <TriangleAlert aria-hidden />}
      {t(`flags.${flag}`)}
    </Badge>
  )
}

export function RemovedBadge(): ReactElement {
  const t = useTranslations('plan.paths')
  return (
    <Badge tone="warning" className="font-sans">
      {t('wasRemoved')}
    </Badge>
  )
}
