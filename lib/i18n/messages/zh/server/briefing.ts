import type { Translation } from '@/lib/i18n/translation'
import type { briefing as source } from '../../en/server/briefing'

export const briefing: Translation<typeof source> = {
  workflow:
    '这项工作由 Actgate 把关。你从 Plan 模式开始：可以自由读取和搜索，但对项目的任何改动都会被拒绝，换用别的工具或脚本也一样。可以 fetch、新建分支或 worktree，也可以写入临时目录。不需要改动的问题直接回答，无需方案。要改动任何内容，请调用 Actgate 的 submit_plan 工具，给出五个部分并带上 wait: true，它会等到审核结论再返回。只有人按下 Act 才算批准，对话里的“好的”“执行”都不算。批准之后，你只能修改获批的路径。回到 Plan 模式后，如果用户又提出小改动，调用 follow_up 即可，无需新方案。请用中文回答、写注释和写文档，代码与技术术语除外。',
  watched:
    'Actgate 对本项目只作观察，本次运行是 {id}：{url}。请按用户的要求工作，无需等待 Act。受保护的路径和被禁止的命令仍会被拒绝，无法撤销的命令仍需有人批准。',
  replyForm:
    '每次回复的第一行单独写明真实阶段，即“# 模式：Plan”或“# 模式：执行”，随后空一行。有两个及以上任务时，在“---”之后附上进度表。处于 Plan 模式且有尚未执行的方案时，以“---”、“## 更新后的计划”和完整的当前方案结尾。',
  heading:
    'Actgate 运行 {id} 当前处于{phase, select, act {执行模式（Act）} other {Plan模式}}，运行模式为 {mode}。页面：{url}',
  noDiffs: '{mode} 模式不能修改文件，即使已经 Act。',
  template: '方案包含五个部分，小改动每部分一行即可。请写明将要修改的每个路径（包括测试）。',
  approvedPlan: '已批准的方案（第 {revision} 版）：',
  currentPlan: '当前方案（第 {revision} 版）：',
  grantedPaths: '允许修改的路径：',
  closedPaths: '审核人没有开放以下路径。不要修改它们，也不要删除或移动它们所在的目录：',
  questions: '你提出的问题：',
  answer: '{name} 的回答：{answer}',
  noAnswer: '没有人回答，请自行判断。',
  tasks: '任务（update_task 使用下列 id）：',
  feedback: 'feedback_from_execute：',
  mayShip: '你仍然可以暂存并提交这项工作，推送到默认分支以外的分支，并创建合并请求。',
  cutShort: '以上内容有删节，其余部分请调用 get_status 查看。',
  returned: {
    completed: '本次 Act 已完成，已回到Plan模式。',
    failed: '工作已报告为失败，已回到Plan模式。',
    problem: '有任务出现问题，需要人来处理，已回到Plan模式。',
    handoff: '执行方报告了设计缺陷，已回到Plan模式。',
    new_revision: '新版本方案结束了本次 Act，已回到Plan模式。',
    new_requirement: '用户提出了新需求，已回到Plan模式。',
    revoked: '审核人停止了本次 Act，已回到Plan模式。请不要再做任何改动。',
    mode_changed: '运行模式的变更结束了本次 Act，已回到Plan模式。',
    expired: '本次 Act 已超过时限，已回到Plan模式。',
  },
  updates: {
    approved: '{name} 对第 {revision} 版方案按下了 Act。',
    followUp: '{name} 的 Act 包含这个请求，已进入执行模式。请在相同的路径内完成，无需再调用 Actgate。',
    standing: '第 {revision} 版方案在 {name} 的长期批准范围内，已进入执行模式。',
    coversFollowUps: '这次 Act 也包含用户在这些路径内提出的后续请求。',
    stoppedAfterAct: '{name} 按下了停止。请不要再提交或推送，任何后续改动都需要审核。',
    closed: '{name} 关闭了本次运行。',
    note: '附言（属于批准的一部分）：',
    commented: '{name} 评论了第 {revision} 版方案。',
    requestedChanges: '{name} 要求修改第 {revision} 版方案。',
    edited:
      '{name} 编辑了第 {earlier} 版方案，得到的第 {revision} 版取代你的方案，全文可用 get_status 查看。改动的行如下：',
    onQuote: '针对这段文字：',
    message: '来自 {name} 的消息：',
    handoff: '执行方已把设计问题交回规划方。',
    dismissed: '{name} 驳回了这次交接：',
    modeChanged: '{name} 把运行模式改为 {mode}。',
    matched: '命中的词：“{word}”。',
    answered: {
      once: '{name} 允许了一次，请现在原样运行：',
      run: '{name} 允许在本次运行中使用，请原样运行：',
      no: '{name} 没有允许。请跳过这一步，也不要换一种方式绕过：',
    },
    answerNote: '附言：',
    requestsWithdrawn: '你的请求以及已获得的许可均已撤回。',
  },
  next: {
    plan: '下一步：如果需要改动，先了解代码，再调用 submit_plan。',
    completePlan: '下一步：这版方案还不能批准。请调用 submit_plan，只补交缺少的部分。',
    awaitReview:
      '下一步：第 {revision} 版方案正在等待审核：{url} 。请调用 wait_for_review 直到有结论，在此期间不要做任何改动。',
    awaitAnswer:
      '下一步：你的请求正在等待答复：{url} 。请把链接告诉用户，并反复调用 wait_for_review 直到有答复。与此无关的工作可以继续。',
    awaitAmendment:
      '下一步：新增的路径正在等待审核：{url} 。可以继续修改已获批的路径，需要新路径时再调用 wait_for_review。',
    closed: '下一步：不要做任何改动，也不必等待。如果用户还有要求，提交新方案即可重新打开本次运行。',
    watched: '下一步：按用户的要求继续。',
    revise: '下一步：在新版本中逐条回应上述意见。submit_plan 只需给出有变化的部分。',
    answerHandoff:
      '下一步：如果你是规划方，请提交一版内容有所不同的方案来回应反馈，并把需要修正的设计文件列入范围。如果你是独立的执行方，到此为止。',
    awaitHelp: '下一步：告诉用户你需要什么帮助，然后调用 wait_for_review。',
    newRequirement:
      '下一步：用户提出的如果是小改动，请调用 follow_up；较大的改动请用 submit_plan。如果用户让你停下，请等待。',
    done: '下一步：向用户汇报结果。新的改动需要 follow_up 或新方案。',
    resume:
      '下一步：不要做任何改动。提交新版本方案，或请用户在 {url} 再次按下 Act，然后调用 wait_for_review。',
    act: '下一步：按任务顺序执行方案。完成一项或几项任务后，调用一次 update_task 把它们标为 done，下一项会自动开始。需要其他路径时用 request_files 申请。最后调用 report_result（可同时设置最后几项任务）：completed、failed，或在设计本身有问题时用 need_layer1_fix。',
    actWithoutDiffs: '下一步：在不修改文件的前提下执行方案，及时更新任务状态，最后调用 report_result。',
  },
}
