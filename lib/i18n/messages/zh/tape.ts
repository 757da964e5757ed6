import type { Translation } from '@/lib/i18n/translation'
import type { tape as source } from '../en/tape'

export const tape: Translation<typeof source> = {
  title: 'RunTape',
  count: '{count, number} 条事件',
  list: '事件',
  search: '搜索事件',
  filter: '事件类别',
  kinds: {
    all: '全部事件',
    plans: '方案与 Act',
    violations: '违规',
    changes: '变更',
    commands: '命令',
    tasks: '任务',
    messages: '消息',
    reads: '读取',
  },
  toStart: '跳到第一条事件',
  toEnd: '跳到最新事件',
  unseen: '{count, number} 条新事件',
  searching: '已搜索 {done, number} / {total, number} 条事件…',
  noMatch: '没有符合条件的事件',
  clear: '显示全部事件',
  noSuchEvent: '没有第 {seq} 条事件。',
  idle: '{duration}后',
  reads: '<actor></actor> 读取了 {count, number} 次',
  record: '第 {seq} 条事件的原始记录',
  copyRecord: '复制记录',
  copyLink: '复制链接',
  erase: {
    button: '抹除',
    title: '从本次运行中抹除密钥',
    description: '事件、方案、回复和差异中的这段文字都会被替换为 [erased]，并记录由你操作。',
    text: '要抹除的文字',
    help: '请原样粘贴。每一行都会在出现的所有位置被抹除。',
    warning: '此操作无法撤销。备份、导出文件和 git 提交中的副本不受影响，请同时更换该密钥。',
    notFound: '本次运行中没有这段文字。',
    submit: '永久抹除',
    done: '{count, plural, =0 {已抹除} other {已从 # 条事件及其副本中抹除}}',
  },
  activity: {
    title: '最新动态',
    all: '全部记录',
  },
  band: {
    label: '各阶段的时间分布',
    stretch: '{phase}，自 {time} 起，持续 {duration}',
    violation: '{time}，{count, number} 次违规',
    handoff: '{time}，{count, number} 次交接',
    violations: '{count, number} 次违规',
    handoffs: '{count, number} 次交接',
  },
  morePaths: ' 及另外 {count, number} 个',
  aPatch: '补丁',
  unknown: '<actor></actor> 记录了 <code>{type}</code>',
  events: {
    mode_resolved:
      '{how, select, changed {<actor></actor> 将模式改为 <code>{mode}</code>} defaulted {模式默认为 <code>{mode}</code>} other {模式为 <code>{mode}</code>}}{diffs, select, true {} other {，不能改动代码}}',
    execution_start: '<actor></actor> 开始了运行 <quote>{title}</quote>',
    mode_diff_denied: '<actor></actor> 被拒绝（<code>{mode}</code> 模式不能改动代码）：<attempt></attempt>',
    phase_diff_denied: '<actor></actor> 被拒绝（运行处于 Plan）：<attempt></attempt>',
    scope_diff_denied:
      '<actor></actor> 被拒绝（{rule, select, protected_path {路径受保护} other {超出批准的范围}}）：<attempt></attempt>',
    diff_policy_scope: '<actor></actor> 获得许可：<attempt></attempt>',
    tool_read: '<actor></actor> {own, select, true {写入了自己的笔记} other {读取}}：<attempt></attempt>',
    own_tool:
      '<actor></actor> 调用 Actgate {tool, select, get_status {查看状态} wait_for_review {等待审核结论} submit_plan {提交方案} follow_up {提交后续改动} request_files {申请更多路径} request_command {申请一条命令} update_task {更新任务} report_result {报告结果} apply_diff {发送补丁} other {}}',
    command_allowed:
      '<actor></actor> {by, select, person {经人批准后} shipping {为交付已批准的工作而} rule {由项目规则} other {因不改动项目文件而}}放行：<attempt></attempt>',
    hook_refused: '智能体所在机器上的钩子拒绝了 <attempt></attempt>',
    command_sandboxed: '<actor></actor> 在沙箱中运行：<attempt></attempt>',
    approval_required: '<actor></actor> 被拒绝（无法撤销，需要单独批准）：<attempt></attempt>',
    request_made:
      '<actor></actor> 请求许可{refused, select, true {（任何人都无法允许）} other {}}：<attempt></attempt> <quote>{reason}</quote>',
    request_answered:
      '<actor></actor> {allow, select, no {拒绝了} rule {保存了规则 <code>{rule}</code> 并允许} run {在本次运行中允许} other {允许一次}}：<attempt></attempt> <quote>{note}</quote>',
    command_blocked: '<actor></actor> 被拒绝（项目规则禁止）：<attempt></attempt>',
    diff_applied:
      '<actor></actor> 提交了 <code>{commit}</code> <quote>{subject}</quote>（{count, number} 个文件）',
    diff_rejected: '<actor></actor> 发送的补丁无法应用 <quote>{reason}</quote>',
    changes_reported:
      '{unattributed, select, true {未归属：<paths></paths> 在调用之外发生了改动} other {<actor></actor> 改动了 <paths></paths>}}',
    drift_detected: '漂移：<attempt></attempt> 未经许可改动了 <paths></paths>',
    drift_closed:
      '<paths></paths> 的漂移已关闭：{reason, select, restored {内容已恢复} set_aside {已随贮藏或分支离开工作区} covered {已被新的 Act 覆盖} other {已有人认领}}',
    unattributed_closed:
      '<paths></paths> 中来源不明的改动已关闭：{reason, select, restored {改动已还原} set_aside {已随贮藏或分支离开工作区} other {它来自另一次运行}}',
    changes_returned:
      '<paths></paths> 的{attribution, select, drift {漂移} other {来源不明的改动}}又回到了工作区',
    changes_undone: '<actor></actor> {redo, select, true {恢复了} other {撤销了}} <paths></paths> 的改动',
    changes_reviewed: '<actor></actor> 审阅了变更{count, plural, =0 {} other {，留下 # 条意见}}',
    command_finished: '<attempt></attempt> {exit, select, 0 {运行成功} other {运行失败，退出码 {exit}}}',
    changes_claimed: '<actor></actor> 认领了 <paths></paths> 的改动 <quote>{note}</quote>',
    branch_changed: '<actor></actor> 正在分支 <code>{branch}</code> 上工作',
    branch_checked:
      '<actor></actor> 检查了 <code>{commit}</code>：{passed, select, true {通过} other {因 <paths></paths> 未通过}}',
    plan_submitted:
      '{form, select, follow_up {<actor></actor> 在第 {revision, number} 版中追加了后续改动 <quote>{reason}</quote>} amendment {<actor></actor> 在第 {revision, number} 版中申请范围追加 <quote>{reason}</quote>} incomplete {<actor></actor> 提交了第 {revision, number} 版方案，五个部分中缺少 {missing, number} 个} other {<actor></actor> 提交了第 {revision, number} 版方案，申请 {paths, number} 个路径{companions, plural, =0 {} other {和 # 个随附文件}}}}',
    plan_edited: '<actor></actor> 编辑了第 {earlier, number} 版，得到第 {revision, number} 版',
    approval_given:
      '<actor></actor> 同意了第 {revision, number} 版，接受 {paths, number} 个路径 <quote>{note}</quote>',
    review_requested: '<actor></actor> 请 <name>{reviewer}</name> 审核',
    call_watched:
      '<actor></actor> 获得放行{enforced, select, act_required {（强制时需要 Act）} scope_violation {（强制时该路径会被拒绝）} other {（强制时会在沙箱中运行）}}：<attempt></attempt>',
    act_approved:
      '<actor></actor> {others, plural, =0 {} other {与 <name>{names}</name> }}{via, select, terminal {在终端} token {通过令牌} other {}}批准了第 {revision, number} 版，授权 {paths, number} 个路径{followUps, select, true {及后续改动} other {}}{closed, select, none {} other {，<code>{closed}</code> 除外}} <quote>{note}</quote>',
    act_by_follow_up: '按 <actor></actor> 此前的授权，运行为后续改动回到 Act <quote>{request}</quote>',
    act_by_standing_approval:
      '第 {revision, number} 版在 <actor></actor> 的长期批准范围内，授权 {paths, number} 个路径',
    stopped_after_act: '<actor></actor> 按下了停止，交付和后续改动随之结束 <quote>{note}</quote>',
    run_closed: '<actor></actor> 关闭了运行',
    run_reopened: '<actor></actor> 重新打开了运行',
    conversation_ended: '<actor></actor> 的对话已结束',
    act_refused: '<actor></actor> 的 Act 被拒绝 <quote>{reason}</quote>',
    review_submitted:
      '<actor></actor> {verdict, select, request_changes {要求修改} other {评论了}}第 {revision, number} 版{comments, plural, =0 {} other {，引用了 # 处原文}}{answers, plural, =0 {} other {，回答了 # 个问题}} <quote>{body}</quote>',
    returned_to_plan:
      '运行回到 Plan：{reason, select, completed {工作已完成} failed {工作失败} problem {有任务出现问题} handoff {设计被交回} new_revision {收到新版本} new_requirement {有消息提出了新需求} revoked {<actor></actor> 结束了 Act} mode_changed {模式已更改} expired {Act 已过期} other {{reason}}} <quote>{note}</quote>',
    message_received:
      '{source, select, terminal {用户对 <actor></actor> 说} other {<actor></actor> 留言}} <quote>{text}</quote>',
    reply_recorded: '<actor></actor> 回复 <quote>{text}</quote>',
    task_added: '<actor></actor> 添加了任务 <quote>{task}</quote>',
    task_updated:
      '<actor></actor> {status, select, in_progress {开始了} done {完成了} cancelled {取消了} problem {遇到问题：} waiting {正在等待} other {更新了}} <name>{task}</name> <quote>{note}</quote>',
    result_reported:
      '<actor></actor> {status, select, completed {完成了工作} other {报告了失败}} <quote>{summary}</quote>',
    result_refused: '<actor></actor> 报告的结果被拒绝 <quote>{reason}</quote>',
    handoff_requested: '<actor></actor> 交回了第 {revision, number} 版 <quote>{reason}</quote>',
    text_erased:
      '<actor></actor> 抹除了一段密钥{count, plural, =0 {} other {，涉及事件 <code>{events}</code>}}',
    title_changed: '<actor></actor> 设置了运行的标题 <quote>{title}</quote>',
    run_swapped: '<actor></actor> 把对话切换回了运行 <code>{run}</code>',
    violation_reviewed:
      '<actor></actor> 审核了{count, plural, =1 {第 {seq} 条事件的违规} other {截至第 {seq} 条事件的 # 次违规}} <quote>{note}</quote>',
    handoff_dismissed: '<actor></actor> 驳回了交接 <quote>{reason}</quote>',
    member_added: '<actor></actor> 添加了成员 <name>{email}</name>，角色为 <code>{role}</code>',
    member_invited: '<actor></actor> 邀请了 <name>{email}</name>，角色为 <code>{role}</code>',
    member_joined: '<actor></actor> 接受了发给 <name>{email}</name> 的邀请，角色为 <code>{role}</code>',
    member_admitted: '<actor></actor> 以 <name>{email}</name> 通过单点登录加入，角色为 <code>{role}</code>',
    member_role_changed:
      '<actor></actor> 将 <name>{email}</name> 的角色从 <code>{from}</code> 改为 <code>{role}</code>',
    member_removed: '<actor></actor> 移除了成员 <name>{email}</name>',
    invitation_revoked: '<actor></actor> 撤销了发给 <name>{email}</name> 的邀请',
    password_reset_issued: '<actor></actor> 为 <name>{email}</name> 创建了重置密码的链接',
    password_reset_revoked: '<actor></actor> 撤销了 <name>{email}</name> 重置密码的链接',
    password_changed: '<actor></actor> 修改了 <name>{email}</name> 的密码',
    identity_linked: '<actor></actor> 将 <name>{email}</name> 关联到 <code>{issuer}</code> 的账号',
    project_added: '<actor></actor> 添加了项目 <name>{project}</name>',
    project_changed: '<actor></actor> 修改了项目 <name>{project}</name> 的名称或仓库',
    project_restricted:
      '<actor></actor> 把 <name>{project}</name> 设为仅管理员{count, plural, =0 {} other {和 {members} }}可见',
    project_opened: '<actor></actor> 把 <name>{project}</name> 设为所有成员可见',
    project_archived: '<actor></actor> 归档了 <name>{project}</name>',
    project_restored: '<actor></actor> 恢复了 <name>{project}</name>',
    policy_overrides_changed:
      '<actor></actor> 调整了 <name>{project}</name> 沿用默认策略的设置项，策略更新为第 {version, number} 版',
    default_policy_changed: '<actor></actor> 保存了第 {version, number} 版默认策略 <code>{changed}</code>',
    password_sign_in_changed: '<actor></actor> {enabled, select, true {开启} other {关闭}}了密码登录',
    run_removed:
      '<actor></actor> {reason, select, retention {清除了过期的运行} other {删除了运行}} <code>{run}</code>，共 {count, number} 条事件',
    policy_changed:
      '<actor></actor> 修改了 <name>{project}</name> 的 <code>{changed}</code>，策略更新为第 {version, number} 版',
    webhook_added: '<actor></actor> 为 <name>{project}</name> 添加了 Webhook <name>{webhook}</name>',
    webhook_changed: '<actor></actor> 修改了 <name>{project}</name> 的 Webhook <name>{webhook}</name>',
    webhook_removed: '<actor></actor> 移除了 <name>{project}</name> 的 Webhook <name>{webhook}</name>',
    webhook_tested: '<actor></actor> 测试了 <name>{project}</name> 的 Webhook <name>{webhook}</name>',
    webhook_retried:
      '<actor></actor> 向 <name>{project}</name> 的 Webhook <name>{webhook}</name> 重发了一条消息',
    mode_added: '<actor></actor> 添加了模式 <code>{mode}</code>',
    token_may_act: '<actor></actor> 允许令牌 <name>{token}</name> 在终端 Act',
    token_may_not_act: '<actor></actor> 关闭了令牌 <name>{token}</name> 的终端 Act',
    token_revoked: '<actor></actor> 撤销了 <name>{owner}</name> 的令牌 <name>{token}</name>',
    token_created: '<actor></actor> 为 <name>{owner}</name> 创建了令牌 <name>{token}</name>',
  },
}
