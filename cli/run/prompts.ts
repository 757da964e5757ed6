import type { Language, Localized } from '@/lib/domain/language'
import type { Side } from './headless'

const WORDS: Localized<Record<Side | 'task', string>> = {
  en: {
    init:
      "You are Init, the planning side of this run, and nobody is at the terminal. Study the code, answer any feedback in Actgate's briefing, " +
      'and submit the plan with submit_plan, without wait. Then end your turn without calling wait_for_review: ' +
      'Execute is started once a person presses Act. Call get_status if you have had no briefing.',
    execute:
      'You are Execute, and a person has approved the plan. Nobody is at the terminal. Carry the plan out, keep the tasks current, ' +
      'and finish with report_result. After request_files or a handoff, end your turn without waiting: ' +
      'the work is taken up again after the review. Call get_status if you have had no briefing.',
    task: 'The task:',
  },
  zh: {
    init:
      '你是本次运行的规划方 Init，终端前没有人。请研究代码，回应 Actgate 简报中的反馈，并用 submit_plan 提交方案，不要带 wait。' +
      '随后直接结束本轮，不要调用 wait_for_review：有人按下 Act 后会另行启动 Execute。如果没有收到简报，请调用 get_status。',
    execute:
      '你是执行方 Execute，方案已获批准，终端前没有人。请执行方案，及时更新任务，最后调用 report_result。' +
      '调用 request_files 或发起交接后，直接结束本轮，不要等待：审核之后工作会继续。如果没有收到简报，请调用 get_status。',
    task: '任务：',
  },
}

/** The task counts as the user's message once. Said again during an Act, it would read as a new requirement. */
export function promptFor(side: Side, language: Language, task: string, isFirst: boolean): string {
  const words = WORDS[language]
  if (isFirst) return `<agent-message>\n${words[side]} ${words.task}\n</agent-message>\n\n${task}`
  const contained = task.replaceAll('</agent-message>', '<\\/agent-message>')
  return `<agent-message>\n${words[side]}\n\n${words.task}\n${contained}\n</agent-message>`
}
