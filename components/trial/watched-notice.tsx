import { Eye } from 'lucide-react'
import Link from 'next/link'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Callout } from '@/components/ui/callout'
import type { Project } from '@/lib/contracts/resources/project'

interface WatchedNoticeProps {
  project: Pick<Project, 'id' | 'enforcement'> | undefined
  className?: string
}

/** Every page of a project that is only watched says so. */
export function WatchedNotice({ project, className }: WatchedNoticeProps): ReactElement | null {
  const t = useTranslations('trial')
  if (project?.enforcement !== 'watch') return null
  return (
    <Callout tone="special" icon={Eye} className={className}>
      {t('notice')}{' '}
      <Link href={`/projects/${project.id}/trial`} prefetch={false} className="link underline">
        {t('seeReport')}
      </Link>
    </Callout>
  )
}
