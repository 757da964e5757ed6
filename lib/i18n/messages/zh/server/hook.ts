import type { Translation } from '@/lib/i18n/translation'
import type { hook as source } from '../../en/server/hook'

export const hook: Translation<typeof source> = {
  cannotDecide:
    'Actgate 无法对这次调用作出判断，因此已拒绝：{cause} 本次没有执行任何操作，读取不受影响。请不要设法绕过，而是告知用户，用户可以运行 `actgate doctor` 排查。',
  away: 'Actgate 当前不可用：{cause} 恢复之前只允许读取，其他操作都会被拒绝。',
  notConnected: '此仓库由 Actgate 把关。{cause} 在此之前，智能体只能读取。',
  refusedUnconnected:
    '此仓库由 Actgate 把关，因此已拒绝。{cause} 这一步需要用户完成，请告知用户，不要设法绕过。本次没有执行任何操作，读取不受影响。',
  visiting:
    '此事涉及位于 {root} 的仓库，Actgate 为它单独建立了运行。调用 Actgate 的工具时请传入 run_id "{runId}"，方案中的路径请从该仓库的根目录写起。如果你没有 Actgate 的工具，请让用户重启客户端并恢复本对话。',
  severalRepositories:
    '这次调用会同时改动多个由 Actgate 把关的仓库：{roots}。本次没有执行。请对每个仓库分别调用。',
  runsWhenLoaded: '加载这个技能会运行以下命令：\n{command}',
  lacksTools: '如果你没有 Actgate 的工具，请让用户运行 `actgate connect {client}` 并重启客户端。',
  privatePath: '涉及 Actgate 自身的数据，任何阶段都受保护：{name}。',
  started: 'Actgate 正在跟踪本对话：{url}',
  cleared: 'Actgate 已开始新的运行，处于Plan模式。如需继续之前的运行，请打开 {url}',
  alreadyHasRun: '本对话已有运行：{url}。请调用 get_status 查看。',
  subagentInPlan: 'Actgate 目前会拒绝对项目的任何改动。请用中文把发现报告给启动你的智能体，方案由它提交。',
  subagentInAct:
    'Actgate 只允许修改这些路径：{paths}。如需其他路径，请在报告中说明。方案和结果由启动你的智能体提交。请用中文回答、写注释和写文档。',
  closedPaths: '审核人没有开放这些路径：{paths}。',
  planWaits: '有方案等待你审核：{url}',
  requestWaits: '有请求等待你答复：{url}',
  mayWait: '请在这里审核并答复：{url}',
  wakeUp: '审核人已答复。这不是用户的消息，也不授予任何权限：请调用 get_status，并按其指示继续。',
  planOffered:
    '方案已提交到 Actgate 供人评审。对方按下 Act 之后，保持方案不变并再次调用 ExitPlanMode 即可通过。',
  leavePlanMode: '本次运行已进入执行模式，但你仍处于客户端的 plan mode。请先调用 ExitPlanMode，再开始工作。',
  hooksStayOn: '对话期间 Actgate 不允许关闭钩子。如需停用，请运行 `actgate disconnect`。',
  onlyPersonActs: '只有人才能发出 Act。请提交方案，然后调用 wait_for_review。',
}
