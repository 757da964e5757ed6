import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Badge, type Tone } from '@/components/ui/badge'
import { VIOLATION_CODES } from '@/lib/domain/audit/kinds'

const TONES: Record<string, Tone> = {
  drift_detected: 'danger',
  protected_path: 'warning',
  blocked_command: 'warning',
  needs_approval: 'warning',
}

export function useCodeLabel(): (code: string) => string {
  const t = useTranslations('audit.codes')
  return (code) => {
    const known = VIOLATION_CODES.find((each) => each === code)
    return known ? t(known) : code
  }
}

export function CodeBadge({ code }: { code: string }): ReactElement {
  const label = useCodeLabel()
  return (
    <Badge tone={TONES[code]} title={code} className="mr-2">
      {label(code)}
    </Badge>
  )
}
