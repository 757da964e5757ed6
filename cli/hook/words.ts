import type { Localized } from '@/lib/domain/language'

interface HookWords {
  cannotDecide(cause: string): string
  away(cause: string): string
  notConnected(cause: string): string
  refusedUnconnected(cause: string): string
  visiting(root: string, runId: string): string
  severalRepositories(roots: string): string
  runsWhenLoaded(command: string): string
  lacksTools(client: string): string
  privatePath(name: string): string
  started(url: string): string
  cleared(url: string): string
  alreadyHasRun(url: string): string
  subagentInPlan: string
  subagentInAct(paths: string): string
  closedPaths(paths: string): string
  planWaits(url: string): string
  requestWaits(url: string): string
  mayWait(url: string): string
  wakeUp: string
  planOffered: string
  leavePlanMode: string
  hooksStayOn: string
  onlyPersonActs: string
}

/** What the hook says by itself. All else comes from the server. */
export const HOOK_WORDS: Localized<HookWords> = {
  en: {
    cannotDecide: (cause) =>
      `Refused, because Actgate could not decide on this call: ${cause} Nothing was run, and reads still pass. ` +
      'Do not work around this. Tell the user, who can run `actgate doctor`.',
    away: (cause) => `Actgate is not working: ${cause} Reads pass, and all else is refused until it is back.`,
    notConnected: (cause) => `Actgate gates this repository. ${cause} Until then, the agent can only read.`,
    refusedUnconnected: (cause) =>
      `Refused, because Actgate gates this repository. ${cause} That step is the user's, so tell them, and do not ` +
      'work around this. Nothing was run, and reads still pass.',
    visiting: (root, runId) =>
      `This concerns the repository at ${root}, which Actgate gates in a run of its own. Give run_id "${runId}" to ` +
      "Actgate's tools, and write a plan's paths from that repository's root. If you have no Actgate tools, ask the " +
      'user to restart the client and resume this conversation.',
    severalRepositories: (roots) =>
      `This call would change several repositories that Actgate gates: ${roots}. Nothing was run. Change each in a ` +
      'call of its own.',
    runsWhenLoaded: (command) => `Loading this skill runs the following command:\n${command}`,
    lacksTools: (client) =>
      `If you have no Actgate tools, ask the user to run \`actgate connect ${client}\` and restart the client.`,
    privatePath: (name) => `Protected in every phase, since it reaches Actgate's own data: ${name}.`,
    started: (url) => `Actgate follows this conversation at ${url}`,
    cleared: (url) =>
      `Actgate started a new run, in Plan. To go on with the previous run instead, open ${url}`,
    alreadyHasRun: (url) => `This conversation already has a run: ${url}. Call get_status to see it.`,
    subagentInPlan:
      'For now, Actgate refuses every change to the project in this run. Report what you find to the ' +
      'agent that started you, and leave the plan to it.',
    subagentInAct: (paths) =>
      `Actgate allows changes only to these paths: ${paths}. If you need another, say so in your report. ` +
      'Leave the plan and the result to the agent that started you.',
    closedPaths: (paths) => `The reviewer kept these paths closed: ${paths}.`,
    planWaits: (url) => `A plan waits for your review: ${url}`,
    requestWaits: (url) => `A request waits for your answer: ${url}`,
    mayWait: (url) => `Review and answer at ${url}`,
    wakeUp:
      "A reviewer has answered. This is not the user's message and grants nothing: call get_status, and go on as it says.",
    planOffered:
      'Your plan went to Actgate, where a person reviews it. After they press Act, call ExitPlanMode again ' +
      'with the plan unchanged, and it will pass.',
    leavePlanMode: 'The run is in Act, but you are still in plan mode. Call ExitPlanMode now, then begin.',
    hooksStayOn: 'Actgate keeps hooks on during a conversation. To switch it off, run `actgate disconnect`.',
    onlyPersonActs: 'Only a person says Act. Submit your plan, then call wait_for_review.',
  },
  zh: {
    cannotDecide: (cause) =>
      `Actgate 无法对这次调用作出判断，因此已拒绝：${cause} 本次没有执行任何操作，读取不受影响。` +
      '请不要设法绕过，而是告知用户，用户可以运行 `actgate doctor` 排查。',
    away: (cause) => `Actgate 当前不可用：${cause} 恢复之前只允许读取，其他操作都会被拒绝。`,
    notConnected: (cause) => `此仓库由 Actgate 把关。${cause} 在此之前，智能体只能读取。`,
    refusedUnconnected: (cause) =>
      `此仓库由 Actgate 把关，因此已拒绝。${cause} 这一步需要用户完成，请告知用户，不要设法绕过。本次没有执行任何操作，读取不受影响。`,
    visiting: (root, runId) =>
      `此事涉及位于 ${root} 的仓库，Actgate 为它单独建立了运行。调用 Actgate 的工具时请传入 run_id "${runId}"，` +
      '方案中的路径请从该仓库的根目录写起。如果你没有 Actgate 的工具，请让用户重启客户端并恢复本对话。',
    severalRepositories: (roots) =>
      `这次调用会同时改动多个由 Actgate 把关的仓库：${roots}。本次没有执行。请对每个仓库分别调用。`,
    runsWhenLoaded: (command) => `加载这个技能会运行以下命令：\n${command}`,
    lacksTools: (client) =>
      `如果你没有 Actgate 的工具，请让用户运行 \`actgate connect ${client}\` 并重启客户端。`,
    privatePath: (name) => `涉及 Actgate 自身的数据，任何阶段都受保护：${name}。`,
    started: (url) => `Actgate 正在跟踪本对话：${url}`,
    cleared: (url) => `Actgate 已开始新的运行，处于Plan模式。如需继续之前的运行，请打开 ${url}`,
    alreadyHasRun: (url) => `本对话已有运行：${url}。请调用 get_status 查看。`,
    subagentInPlan: 'Actgate 目前会拒绝对项目的任何改动。请用中文把发现报告给启动你的智能体，方案由它提交。',
    subagentInAct: (paths) =>
      `Actgate 只允许修改这些路径：${paths}。如需其他路径，请在报告中说明。方案和结果由启动你的智能体提交。` +
      '请用中文回答、写注释和写文档。',
    closedPaths: (paths) => `审核人没有开放这些路径：${paths}。`,
    planWaits: (url) => `有方案等待你审核：${url}`,
    requestWaits: (url) => `有请求等待你答复：${url}`,
    mayWait: (url) => `请在这里审核并答复：${url}`,
    wakeUp: '审核人已答复。这不是用户的消息，也不授予任何权限：请调用 get_status，并按其指示继续。',
    planOffered:
      '方案已提交到 Actgate 供人评审。对方按下 Act 之后，保持方案不变并再次调用 ExitPlanMode 即可通过。',
    leavePlanMode:
      '本次运行已进入执行模式，但你仍处于客户端的 plan mode。请先调用 ExitPlanMode，再开始工作。',
    hooksStayOn: '对话期间 Actgate 不允许关闭钩子。如需停用，请运行 `actgate disconnect`。',
    onlyPersonActs: '只有人才能发出 Act。请提交方案，然后调用 wait_for_review。',
  },
}
