import type { Translation } from '@/lib/i18n/translation'
import type { notifications as source } from '../../en/server/notifications'

export const notifications: Translation<typeof source> = {
  push: {
    review: '有方案等待审核',
    handoff: '智能体发现设计有问题，已交回',
    problem: '有任务出现问题，需要人来处理',
    new_requirement: '有新需求，智能体已暂停',
    request: '智能体请求运行命令或使用工具',
    drift: '有文件在批准范围之外被改动',
    asked: '有人请你审核方案',
    agentOf: '{owner} 的智能体',
    tokenExpires: '你有一个令牌即将过期',
    tokenExpiresOn: '{token} 将于 {day} 失效。',
  },
  slack: {
    review: '有方案等待审核',
    handoff: 'Execute 发现设计有问题，已交回',
    problem: '有任务出现问题，需要人来处理',
    new_requirement: '有新需求，智能体已暂停',
    request: '智能体请求运行命令或使用工具',
    drift: '漂移：有文件在批准范围之外被改动',
    test: '此 Webhook 工作正常',
    open: '在 Actgate 中打开',
    owner: '负责人：{name}',
  },
}
