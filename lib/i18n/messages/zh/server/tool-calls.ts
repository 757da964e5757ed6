import type { Translation } from '@/lib/i18n/translation'
import type { toolCalls as source } from '../../en/server/tool-calls'

export const toolCalls: Translation<typeof source> = {
  blocked:
    '项目规则 {pattern} 在任何阶段都禁止此操作，本次没有执行。请不要换一种方式绕过：跳过这一步，或请人工处理。',
  undoNeedsRequest:
    '`actgate undo` 会改写文件，需要有人许可。请调用 request_command，给出包含 `--yes` 的完整命令并说明理由，获得许可后再运行。',
  undoOnlyOwnRun:
    '你只能撤销自己的运行，申请也不能改变这一点。对应的命令是 `actgate undo {runId} --yes`。如需撤销其他运行，请让用户在自己的终端里操作。',
  unreadable:
    'Actgate 无法解读 {tool} 将要运行的内容，本次没有执行。请改用 Bash 工具运行。如果 Bash 做不到，请调用 request_command，原样给出完整命令并说明理由，获得许可后再试。',
  unknown: 'Actgate 无法确认 {part} 只做读取。',
  askFor: '如果确有需要且它不改动任何文件，请调用 request_command，原样给出 {field} 并说明理由。',
  awaitsAct: '方案获得 Act 之后，项目规则 {pattern} 即允许此操作，请先调用 submit_plan。',
  ruleCouldAllow: '管理员也可以添加项目规则 {pattern} 来长期放行。',
  orFollowUp: '如果只是对上一个方案的小补充，调用 follow_up 即可。',
  orPlan: '改动文件则需要先用 submit_plan 提交方案。',
  runApart: '本次没有执行。{command} 现在可以真实运行，而这条命令的其余部分不可以。请把它单独运行。',
  runWithoutWrites: '测试和脚本现在就可以在沙箱中运行：请去掉改动项目的部分，并把输出写到 /tmp。',
  needsApproval:
    '{command} {what}。这无法撤销，需要有人单独批准，本次没有执行。如果确有需要，请调用 request_command，原样给出完整命令并说明理由。请不要换一种方式绕过。',
  afterFailedMove:
    '目录 {folder} 不存在。一旦 cd 失败，{command} 就会在原来的目录中执行，在那里它{what}。本次没有执行。请改用 && 连接这些命令，让 cd 失败时后面的命令不再执行。',
  takesEverything:
    '{command} 会删除整个仓库或整个主目录，其中包括受保护的路径。任何请求都无法放行，本次没有执行。请只写出确实需要删除的路径。',
  harms: {
    push: '{count, plural, =0 {可能推送到默认分支} other {会推送到默认分支 {names}}}',
    force_push:
      '会覆盖{count, plural, =0 {远端} other {默认分支 {names} }}的历史（对你自己的分支使用 --force-with-lease 则无需批准）',
    delete_remote_ref: '会删除远端的分支或标签',
    rewrite_history: '{count, plural, =0 {会改写或删除历史} other {会删除或移动默认分支 {names}}}',
    merge: '会合并到共享分支',
    publish: '会发布内容，或改动已发布的内容',
    deploy: '会改动正在运行的系统',
    discard:
      '{count, plural, =0 {可能丢弃范围之外的未提交内容} other {会丢弃范围之外或属于其他运行的未提交内容：{names}}}',
    delete:
      '{count, plural, =0 {可能删除范围之外的数据} other {会删除范围之外或属于其他运行的未提交内容：{names}}}',
  },
  deletesOutside:
    '{count, plural, =0 {要删除的路径无法从命令中看出，可能位于仓库之外（写明且在范围之内的路径无需批准）} other {会删除仓库之外的内容：{names}}}',
}
