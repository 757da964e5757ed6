// A notification shows on a locked phone, so it holds no word of a plan, a title or a command.
import type { Language, Localized } from '../language'
import type { WaitingFor } from '../phase/state'

export interface PushMessage {
  title: string
  body: string
  /** The page that a press opens. */
  path: string
}

export type PushSubject = WaitingFor | 'drift' | 'asked'

interface PushWords extends Record<PushSubject, string> {
  agentOf(owner: string): string
  tokenExpires: string
  tokenExpiresOn(token: string, day: string): string
}

const WORDS: Localized<PushWords> = {
  en: {
    review: 'A plan waits for review',
    handoff: 'An agent handed a design fault back',
    problem: 'A task has a problem and needs a person',
    new_requirement: 'A new requirement paused the agent',
    request: 'An agent asks to run a command or use a tool',
    drift: 'Files changed outside the approved paths',
    asked: 'You are asked to review a plan',
    agentOf: (owner) => `${owner}’s agent`,
    tokenExpires: 'A token of yours expires soon',
    tokenExpiresOn: (token, day) => `${token} stops working on ${day}.`,
  },
  zh: {
    review: '有方案等待审核',
    handoff: '智能体发现设计有问题，已交回',
    problem: '有任务出现问题，需要人来处理',
    new_requirement: '有新需求，智能体已暂停',
    request: '智能体请求运行命令或使用工具',
    drift: '有文件在批准范围之外被改动',
    asked: '有人请你审核方案',
    agentOf: (owner) => `${owner} 的智能体`,
    tokenExpires: '你有一个令牌即将过期',
    tokenExpiresOn: (token, day) => `${token} 将于 ${day} 失效。`,
  },
}

export function runNotification(
  language: Language,
  subject: PushSubject,
  run: { id: string; project: string; owner: string | undefined },
): PushMessage {
  const words = WORDS[language]
  const body = [...(run.owner ? [words.agentOf(run.owner)] : []), run.project].join(' · ')
  return { title: words[subject], body, path: `/runs/${run.id}` }
}

export function tokenNotification(language: Language, token: string, expiresAt: Date): PushMessage {
  const words = WORDS[language]
  const day = expiresAt.toISOString().slice(0, 10)
  return { title: words.tokenExpires, body: words.tokenExpiresOn(token, day), path: '/settings/tokens' }
}
