// A notification shows on a locked phone, so it holds no word of a plan, a title or a command.
import { NOTIFICATION_TEXT } from '@/lib/i18n/catalogs/notifications'
import { translator } from '@/lib/i18n/translate'
import type { Language } from '../language'
import type { WaitingFor } from '../phase/state'

export interface PushMessage {
  title: string
  body: string
  /** The page that a press opens. */
  path: string
}

export type PushSubject = WaitingFor | 'drift' | 'asked'

export function runNotification(
  language: Language,
  subject: PushSubject,
  run: { id: string; project: string; owner: string | undefined },
): PushMessage {
  const t = translator(NOTIFICATION_TEXT, language)
  const body = [...(run.owner ? [t('push.agentOf', { owner: run.owner })] : []), run.project].join(' · ')
  return { title: t(`push.${subject}`), body, path: `/runs/${run.id}` }
}

export function tokenNotification(language: Language, token: string, expiresAt: Date): PushMessage {
  const t = translator(NOTIFICATION_TEXT, language)
  const day = expiresAt.toISOString().slice(0, 10)
  return {
    title: t('push.tokenExpires'),
    body: t('push.tokenExpiresOn', { token, day }),
    path: '/settings/tokens',
  }
}
