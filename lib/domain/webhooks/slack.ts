import { NOTIFICATION_TEXT } from '@/lib/i18n/catalogs/notifications'
import { translator } from '@/lib/i18n/translate'
import { revealHidden } from '../hidden-characters'
import type { Language } from '../language'
import type { WaitingFor } from '../phase/state'
import { shorten, type WebhookMessage } from './message'

/** Slack refuses a section of more than 3,000 characters. */
const LONGEST_SECTION = 2900
const SHOWN_PATHS = 10
const ZERO_WIDTH_SPACE = '\u200B'

/** Slack parses `text` and `mrkdwn` for mentions and links, so what an agent wrote goes only in `plain_text`. */
export function slackMessage(message: WebhookMessage, language: Language): object {
  const t = translator(NOTIFICATION_TEXT, language)
  const headline = t(`slack.${headlineOf(message)}`)
  const owner = 'owner' in message.data ? message.data.owner : null
  const project = inert(
    [message.data.project.name, ...(owner ? [t('slack.owner', { name: owner.name })] : [])].join(' · '),
  )
  const link = `<${message.data.url}|${t('slack.open')}>`
  const details = detailsOf(message).map(inert).join('\n')
  return {
    text: `${headline} (${project}). ${link}`,
    unfurl_links: false,
    unfurl_media: false,
    blocks: [
      { type: 'section', text: { type: 'mrkdwn', text: `*${headline}*  ${link}`, verbatim: true } },
      ...(details ? [{ type: 'section', text: plainText(details) }] : []),
      { type: 'context', elements: [plainText(project)] },
    ],
  }
}

function headlineOf({ type, data }: WebhookMessage): WaitingFor | 'drift' | 'test' {
  if (type === 'run.waiting') return data.waiting_for
  return type === 'run.drift_detected' ? 'drift' : 'test'
}

function detailsOf({ type, data }: WebhookMessage): string[] {
  if (type === 'webhook.test') return []
  const summary = type === 'run.waiting' && data.summary ? [data.summary] : []
  const paths = data.paths?.slice(0, SHOWN_PATHS) ?? []
  const more = (data.path_count ?? 0) - paths.length
  return [data.run.title, ...summary, ...paths, ...(more > 0 ? [`+${more}`] : [])]
}

function plainText(text: string): object {
  return { type: 'plain_text', text: shorten(text, LONGEST_SECTION), emoji: false }
}

/** Other services take Slack's format and are less strict about plain text, so the syntax is broken up too. */
function inert(text: string): string {
  return revealHidden(text)
    .replaceAll('<', '‹')
    .replaceAll('>', '›')
    .replaceAll('&', '&amp;')
    .replace(/@|:(?=\/\/)|\](?=\()|\bwww(?=\.)/gi, `$&${ZERO_WIDTH_SPACE}`)
}
