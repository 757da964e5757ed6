import type { Translation } from '@/lib/i18n/translation'
import type { headless as source } from '../../en/server/headless'

export const headless: Translation<typeof source> = {
  init: '你是本次运行的规划方 Init，终端前没有人。请研究代码，回应 Actgate 简报中的反馈，并用 submit_plan 提交方案，不要带 wait。随后直接结束本轮，不要调用 wait_for_review：有人按下 Act 后会另行启动 Execute。如果没有收到简报，请调用 get_status。',
  execute:
    '你是执行方 Execute，方案已获批准，终端前没有人。请执行方案，及时更新任务，最后调用 report_result。调用 request_files 或发起交接后，直接结束本轮，不要等待：审核之后工作会继续。如果没有收到简报，请调用 get_status。',
  task: '任务：',
}
