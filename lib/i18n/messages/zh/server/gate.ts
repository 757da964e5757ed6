import type { Translation } from '@/lib/i18n/translation'
import type { gate as source } from '../../en/server/gate'

export const gate: Translation<typeof source> = {
  refused: '被拒绝的路径：{paths}。',
  inMode: '本次运行处于 {modeId} 模式，即使已经 Act 也不能产生改动或提交。',
  inPlan: "当前处于Plan模式，只有输入'Act'指令才能切换到执行模式。",
  changeMode: '请在回复中说明改动内容，或请审核人更改运行的模式。',
  submitPlan:
    '请只做读取，用 submit_plan 提交包含五个部分的方案，再调用 wait_for_review 等待审核人按下 Act。',
  protectedPaths:
    '以下路径受保护，无论方案怎么写都不能修改：{paths}。本次没有任何改动。请去掉这些路径；确有需要时请人工修改。',
  selfApproval:
    '以下内容在任何阶段都受保护：{subject}。智能体不能运行 Actgate 的管理命令，也不能访问它的数据或凭据。本次没有执行。请跳过这一步，或请人工处理。',
  outside:
    '以下路径在仓库之外，任何方案都无法授权：{paths}。本次没有任何改动。请在仓库内工作，或请人工修改。',
  scope:
    '以下路径不在第 {revision} 版方案获批的范围内：{paths}。本次没有任何改动。请只修改已批准的路径，或用 request_files 说明理由并申请这些路径，然后等待新的 Act。',
  closed: '审核人没有开放以下路径，也不能删除或移动它们所在的目录：{paths}。',
}
