import { modeOf } from '@/lib/domain/modes'
import { completionObstacle } from '@/lib/domain/phase/state'
import { RecordedRefusal } from '@/lib/domain/tape/refusal'
import { NOTICE_TEXT } from '@/lib/i18n/catalogs/notices'
import { translator } from '@/lib/i18n/translate'
import type { RunRecord } from '../runs/record'

/** Why this run's Act cannot complete, or null if it can. */
export function completionRefusal(run: RunRecord): RecordedRefusal | null {
  const code = completionObstacle(run, modeOf(run.modeId))
  if (code === null) {
    return null
  }
  const t = translator(NOTICE_TEXT, run.project.policy.language)
  const reason = code === 'diff_required' ? t('diffRequired') : t('driftUnresolved')
  return new RecordedRefusal(code, reason, {
    event_type: 'result_refused',
    details: { status: 'completed', code, reason },
  })
}
