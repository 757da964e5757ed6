import { revealHidden } from '../hidden-characters'
import type { Language, Localized } from '../language'
import type { WaitingFor } from '../phase/state'
import { shorten, type WebhookMessage } from './message'

/** Slack refuses a section of more than 3,000 characters. */
const LONGEST_SECTION = 2900
const SHOWN_PATHS = 10
const ZERO_WIDTH_SPACE = '\u200B'

const WORDS: Localized<Record<WaitingFor | 'drift' | 'test' | 'open' | 'owner', string>> = {
  en: {
    review: 'A plan waits for review',
    handoff: 'Execute handed a design fault back',
    problem: 'A task has a problem and needs a person',
    new_requirement: 'A new requirement paused the agent',
    request: 'An agent asks to run a command or use a tool',
    drift: 'Drift: files changed outside the approved scope',
    test: 'This webhook works',
    open: 'Open in Actgate',
    owner: 'Owner: ',
  },
  zh: {
    review: '有方案等待审核',
    handoff: 'Execute 发现设计有问题，已交回',
    problem: '有任务出现问题，需要人来处理',
    new_requirement: '有新需求，智能体已暂停',
    request: '智能体请求运行命令或使用工具',
    drift: '漂移：有文件在批准范围之外被改动',
    test: '此 Webhook 工作正常',
    open: '在 Actgate 中打开',
    owner: '负责人：',
  },
}

/** Slack parses `text` and `mrkdwn` for mentions and links, so what an agent wrote goes only in `plain_text`. */
export function slackMessage(message: WebhookMessage, language: Language): object {
  const words = WORDS[language]
  const headline = words[headlineOf(message)]
  const owner = 'owner' in message.data ? message.data.owner : null
  const project = inert([message.data.project.name, ...(owner ? [words.owner + owner.name] : [])].join(' · '))
  const link = `<${message.data.url}|${words.open}>`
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
