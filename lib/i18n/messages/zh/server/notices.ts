import type { Translation } from '@/lib/i18n/translation'
import type { notices as source } from '../../en/server/notices'

export const notices: Translation<typeof source> = {
  planReminder: "当前处于Plan模式，只有输入'Act'指令才能切换到执行模式",
  noPlan: '未检测到修改方案。请先描述您的需求，我将输出详细方案。',
  actOnPage: '本页显示方案之后，运行已有变化。请重新查看方案和路径，再在那里按下 Act。',
  alreadyInAct: '当前已处于执行模式。',
  notInAct: '当前处于Plan模式，没有可以结束的 Act。请提交方案，并等待审核人按下 Act。',
  staleRevision: '第 {seen} 版不是最新方案。请阅读第 {newest} 版后再作决定。',
  unknownRevision: '本次运行没有第 {revision} 版方案。',
  revisionRequired: 'Act 必须指明你读过的版本。请连同 revision {newest} 一起发送。',
  planIncomplete: '方案不完整，无法切换到执行模式。请先补充完整方案。缺少：{parts}。',
  handoffOpen: '执行方的交接尚未处理。需要提交一版内容不同的方案来回应，或由审核人驳回。',
  noOpenHandoff: '本次运行没有待处理的交接。',
  requestAnswered: '{name} 已经答复了这个请求。',
  requestWithdrawn: 'Act 停止时，这个请求已被撤回。',
  ownRequest: '本项目要求独立评审，而这个请求是你或你的智能体发出的。请交给其他审核人。',
  independentReview: '本项目要求独立评审，而你或你的智能体提交过本次运行的方案。请交给其他审核人。',
  needsNewRevision: '上一次 Act 因新需求而结束，输入 Act 之前需要先提交新方案。如属误判，请用 Act 按钮恢复。',
  approveInBrowser: '在智能体终端输入的 Act 不构成批准。请在这里评审方案并按下 Act：{url}',
  approved: '第 {revision} 版方案已批准，进入执行模式。',
  moreApprovalsNeeded: '你的批准已记录，但 Act 还需要其他人批准。详见 {url}',
  archived: '项目 {project} 已归档，不能再开始或继续任何工作。管理员可以在项目设置中恢复它。',
  newRequirement:
    '“{word}”被识别为新需求，已回到Plan模式。小改动请调用 follow_up，否则请用 submit_plan 更新方案。如属误判，审核人可以用 Act 按钮恢复。',
  halted: '用户要求停下，当前处于Plan模式。如需继续，请审核人再次按下 Act。',
  followUp: '{approver} 的 Act 包含后续改动，已为这个请求进入执行模式。',
  followUpsForbidden: '本项目不允许后续改动免审。请取消勾选后再按 Act。',
  nothingApproved: '本次运行还没有获批的方案，无法追加后续改动。请使用 submit_plan。',
  diffRequired:
    '本次运行还没有任何改动记录，不能完成。请完成方案中的修改，或报告 failed。当前 Act 继续有效。',
  driftUnresolved:
    '批准范围之外的文件被改动且尚未恢复。请撤销你在那里的改动，或用 request_files 申请这些路径。当前 Act 继续有效。',
  completed: '所有任务均已结束，本次 Act 完成，已回到Plan模式。',
  swapped: '评审人已把本对话切换回运行 {runId}，请在该运行中继续。',
  noRepository:
    '项目 {project} 没有在服务器上配置 git 仓库，无法提交补丁。请直接修改你的工作区，或请管理员配置仓库。',
  unknownTask: '没有“{task}”这个任务。{count, plural, =0 {本次运行还没有任务。} other {现有任务：{known}。}}',
  invalidTransition:
    '任务“{name}”的状态是 {from}，不能改为 {to}。{count, plural, =0 {如果仍需完成这项工作，请添加新任务。} other {可以改为：{allowed}。}}',
}
