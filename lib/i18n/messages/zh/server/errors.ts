import type { Translation } from '@/lib/i18n/translation'
import type { errors as source } from '../../en/server/errors'

export const errors: Translation<typeof source> = {
  access: {
    needsRole:
      '这项操作需要角色为 {roles} 的成员。{kind, select, agent {这是智能体令牌。} other {你的角色是 {kind}。}}',
    tokenLimitedToModes: '这个令牌只能用于 {modes} 模式的运行，而本次运行的模式是 {modeId}。',
    restrictedProject: '这个令牌所属的项目已设为受限，而 {email} 不在其成员中。管理员可以添加。',
    ended: '处理这个请求期间，你的访问权限已终止。',
    roleChanged: '处理这个请求期间，你的角色已改为 {role}。',
    signedExportHidesEvents: '带签名的导出不能省略事件，而其中有些事件涉及你无权查看的项目。请向管理员索取。',
  },
  changes: {
    unknownAct: '本次运行没有 Act {act}。它共有 {count} 次 Act，从 1 开始编号。',
    notFound: '本次运行没有这项改动：{change} to {path}。',
    nothingToClaim: '本次运行在 {paths} 没有未处理的越界改动或未归属改动。',
    changedSinceSeen: '你查看之后，这些文件又有改动：{paths}。请先查看新的改动，再认领。',
    callWithoutPermit: 'call_seq：本次运行的事件 {seq} 没有许可任何调用。',
  },
  checks: {
    pathsNotListed: '这次检查没有列出 {paths}。路径请从仓库根目录写起。',
    notFound: '没有检查 {id}。',
  },
  connections: {
    wrongCode: '这不是终端显示的验证码。',
    linkUsed: '这个链接已经用过。请重新运行 `actgate connect`。',
    needsMachineToken: '这项操作需要通过 `actgate connect` 登录的机器令牌。',
  },
  diffs: {
    needsOnePatch: 'patch 和 patch_base64 必须且只能发送一个。',
    invalidBase64: 'patch_base64 不是有效的 base64。',
  },
  erasures: {
    tooShort: '要擦除的文本必须有一行至少包含 {shortest} 个字符。',
    isPlaceholder: '{placeholder} 是用来替换已擦除文本的标记，不能擦除。',
    brokenTape: '本次运行的记录带已损坏，所以没有擦除任何内容：{cause}',
  },
  http: {
    invalidCursor: 'cursor 必须是前一页返回的 `next`。',
    invalidUtf8: '请求的 body 不是有效的 UTF-8。',
    invalidJson: '请求的 body 不是有效的 JSON。{cause}',
    cutOff: '请求的 body 不完整。',
    tooDeep: '请求的 body 最多只能嵌套 {limit} 层。',
    notAnObject: '请求的 body 必须是 JSON 对象。',
    rateLimited: '请求过多：每秒最多 {rateLimit} 个，突发时最多 {burst} 个。',
  },
  idempotency: {
    keyReused: '这个 Idempotency-Key 已用于另一个请求。请使用新的键。',
    secretShownOnce: '这个请求已经成功，其密钥只显示一次。',
    invalidKey: 'Idempotency-Key 最多只能有 255 个可打印的 ASCII 字符。',
  },
  members: {
    notAnEmail: '{email} 不是电子邮箱地址。',
    nameTooLong: '姓名最多只能有 {longest} 个字符。',
    unknownInvitation: '没有使用这个 id 的邀请。',
    invitationUsed: '这个链接已经用过。如果不想让 {email} 访问，请移除该成员。',
    lastAdmin: '{email} 是唯一的管理员。请先把另一位成员设为管理员。',
    unknownEmail: '{email} 不是成员。',
    unknownId: '没有使用这个 id 的成员。',
    exists: '{email} 已经是成员。',
  },
  modes: {
    cannotChangeCode: '新增的模式不能设置 changes_code。修改代码请使用 implementation 模式。',
    exists: '模式 {id} 已经存在。',
    unknownMindset: '未知的思维模式 {mode}。可用的有：{known}。',
  },
  passwords: {
    wrongLength: '密码必须有 {shortest} 到 {longest} 个字符。',
    currentIsWrong: '当前密码不正确。',
    tooManyAttempts: '同时尝试的密码过多，请半分钟后再试。',
    switchedOff: '密码登录已关闭。请使用单点登录。',
    needsSingleSignOn: '请先配置单点登录，并以管理员身份通过它登录一次，再关闭密码登录。',
  },
  periods: {
    tooManyRuns: '这段时间内的运行超过 {limit} 次。请缩短时间范围，或只选一个项目。',
    endsBeforeStart: '时间范围的结束早于开始。请把开始时间提前，或把结束时间推后。',
  },
  plans: {
    unknownQuestion: '第 {revision} 版方案没有提出 {question} 这个问题。请原样给出方案中的问题。',
    editChangesNothing: '这次编辑没有改动方案。',
    changedBeforeFollowUp: '方案在此期间有了变化。请重新提交后续改动。',
    followUpDuringReview: '第 {revision} 版方案正在等待审核。请提交其中有变化的部分，不要使用后续改动。',
    changedBeforeParts: '在此期间收到了第 {revision} 版方案。请重新发送各部分。',
    markdownWithParts: '发送 parts 时请不要再发送 markdown。',
    markdownRequired: '除非发送 parts，否则 markdown 是必填项。',
    filesWithParts: '请不要发送 files。范围就是 parts.changes 中的路径。',
  },
  policy: {
    staleVersion: '策略现在是第 {current} 版，不是第 {version} 版。请重新查看后再修改。',
    ruleWithoutEffect: '规则 {pattern} 不会生效。{problem}',
    secretInRule: '有一条规则的模式似乎含有密钥。请用 * 代替它。',
    tooFewReviewers: '{path} 的审核规则需要 {approvals} 人批准，但只列出了 {reviewers}。',
  },
  projects: {
    membersChanged: '在此期间有人修改了本项目的成员。请先查看，再重新保存。',
    exists: '已经有名为 {name} 的项目。',
    notFound: '没有名为 {name} 的项目。',
  },
  push: {
    unknownService:
      'Actgate 不认识这个浏览器的推送服务。服务器的运维人员可以把它加入 ACTGATE_PUSH_SERVICES。',
    invalidKey: 'keys.p256dh 不是 P-256 公钥。',
  },
  repository: {
    unknownBase: 'base “{ref}” 在 {root} 中不对应任何提交。',
    unusable: '无法把 {path} 用作 git 仓库（{cause}）。',
  },
  requests: {
    notFound: '本次运行没有请求 {id}。',
    deniedAsRule: '被拒绝的请求不能保存为规则。',
    ruleDoesNotCover: '即使有这条规则，该调用仍会被拒绝。请保留说明它做什么的那些词。',
    needsCommandOrTool: '请在 command 中给出命令，或在 tool 中给出工具名。',
    maskingHidesCommand: '遮盖这条命令中的密钥会让审核人看不到它的一部分。请改用变量传递密钥。',
  },
  reviews: {
    onlyOwnerAsks: '只有本次运行的负责人或管理员可以请人审核。',
    cannotApprove: '{email} 无法批准本次运行。请选择能看到该项目的审核人或管理员。',
    empty: '评审需要有正文、评论或回答。',
  },
  runs: {
    deleteDuringAct: '本次运行正在执行。请先停止，再删除。',
    needsProject: '请指明本次运行的 project，或用智能体令牌启动它。',
    invalidOwner: 'owner 必须是 `me` 或电子邮箱地址。',
    notFound: '没有运行 {id}。',
    noPreviousRun: '本次运行不是从清空的对话开始的，所以没有上一次运行。',
  },
  server: {
    unexpected: 'Actgate 意外出错，原因见服务器日志。',
    databaseUnavailable: '数据库暂时不可用（{cause}）。请稍后重试。',
    busy: '服务器正在处理其他较大的请求，本次没有任何改动。请稍后重试。',
  },
  tokens: {
    onlyAgentTokenHasModes: '只有智能体令牌可以限定模式，且至少要有一种。请指明它的项目和模式。',
    cannotSignMachineIn: '只有未限定模式的智能体令牌才能用于机器登录。',
    expiryInPast: '过期时间已经过去。请选择更晚的日期。',
    notFound: '你没有使用这个 id 的令牌。',
    terminalActNeedsAgentToken: 'terminal_act 只适用于未吊销的智能体令牌。',
  },
  undo: {
    notFound: '本次运行没有这次撤销，无法恢复。',
    newerCommit: '本次运行在此期间又有新的提交。请先查看，再重试。',
    lastCommitIsNoUndo: '本次运行的最后一个提交不是撤销。',
    noCommitLeft:
      '执行器在本次运行中没有可撤销的提交。如果是工作区里的改动，请在那里运行 `actgate undo {runId}`。',
    noNetChange: '本次运行的提交合起来没有任何改动，无需撤销。',
  },
  webhooks: {
    tooMany: '一个项目最多只能有 {limit} 个 Webhook。',
    slackHasNoSecret: '发往 Slack 的消息不签名，所以这个 Webhook 没有密钥。',
    unknownDelivery: '这个 Webhook 没有投递记录 {delivery}。',
    switchedOff: '这个 Webhook 已关闭。请先开启它。',
    notFound: '没有 Webhook {id}。',
  },
}
