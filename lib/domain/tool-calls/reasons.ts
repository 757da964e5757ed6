import type { Localized } from '../language'
import type { HazardAction } from '../shell/hazards/types'

const LONGEST_QUOTE = 120

export function quoted(text: string): string {
  const line = text.slice(0, LONGEST_QUOTE + 1).replace(/\s+/g, ' ')
  return `\`${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line}\``
}

interface CallReasons {
  blocked(pattern: string): string
  unknown(part: string): string
  unreadable(tool: string): string
  undoNeedsRequest: string
  undoOnlyOwnRun(runId: string): string
  askFor(field: 'command' | 'tool'): string
  awaitsAct(pattern: string): string
  ruleCouldAllow(pattern: string): string
  orPlan: string
  orFollowUp: string
  runWithoutWrites: string
  runApart(command: string): string
  needsApproval(command: string, what: string): string
  afterFailedMove(folder: string, command: string, what: string): string
  takesEverything(command: string): string
  /** What each kind of command would do. `names` lists the branches or files, and is empty when they are not known. */
  harms: Record<HazardAction, (names: string) => string>
  deletesOutside(names: string): string
}

/** What a tool call's refusal says besides the gate's own reason. A command or a pattern arrives quoted. */
export const CALL_REASONS: Localized<CallReasons> = {
  en: {
    blocked: (pattern) =>
      `The project's rule ${pattern} forbids this in every phase. Nothing was run. ` +
      'Do not reach the same end another way: go on without it, or ask a person to do it.',
    undoNeedsRequest:
      '`actgate undo` rewrites files, so a person has to allow it. Call request_command with the whole command, ' +
      '`--yes` included, and your reason. Run it once they have allowed it.',
    undoOnlyOwnRun: (runId) =>
      `You may undo only your own run, and no request changes that. Its command is \`actgate undo ${runId} --yes\`. ` +
      'To have another run undone, ask the user to do it in their own terminal.',
    unreadable: (tool) =>
      `Actgate cannot read what ${tool} would run, so nothing was run. Run the command with the Bash tool instead. ` +
      'If that cannot do it, call request_command with the whole command and your reason, and try again once a ' +
      'person has allowed it.',
    unknown: (part) => ` Actgate cannot tell that ${part} only reads.`,
    askFor: (field) =>
      ` If you need it and it changes no file, call request_command with this exact ${field} and your reason.`,
    awaitsAct: (pattern) =>
      ` The project's rule ${pattern} allows it once a person has pressed Act on your plan, so call submit_plan.`,
    ruleCouldAllow: (pattern) => ` An admin can also allow it for good, with the project rule ${pattern}.`,
    orFollowUp: ' For a small addition to the last plan, follow_up is enough.',
    orPlan: ' A change to files needs a plan, through submit_plan.',
    runApart: (command) =>
      `Nothing was run. ${command} may run for real now, and the rest of this command may not. Run it in a call of its own.`,
    runWithoutWrites:
      ' Tests and scripts do run now, in a sandbox: leave out the part that changes the project, and write output to /tmp.',
    needsApproval: (command, what) =>
      `${command} ${what}. That cannot be undone, so it needs a person's approval of its own. Nothing was run. ` +
      'If it is needed, call request_command with the whole command, exactly as you ran it, and your reason. ' +
      'Do not reach the same end another way.',
    afterFailedMove: (folder, command, what) =>
      `The folder ${folder} does not exist. If the cd fails, ${command} runs in the earlier folder, where it ${what}. ` +
      'Nothing was run. Join the commands with && instead, so that a failed cd stops them.',
    takesEverything: (command) =>
      `${command} deletes the whole repository or the whole home folder, with the protected paths in it. ` +
      'No request can allow that. Nothing was run. Name only the paths that have to go.',
    harms: {
      push: (names) => (names ? `pushes to the default branch ${names}` : 'may push to a default branch'),
      force_push: (names) =>
        `overwrites history on ${names ? `the default branch ${names}` : 'the remote'} ` +
        '(--force-with-lease on a branch of your own needs no approval)',
      delete_remote_ref: () => 'deletes a branch or a tag on the remote',
      rewrite_history: (names) =>
        names ? `deletes or moves the default branch ${names}` : 'rewrites or deletes history',
      merge: () => 'merges into a shared branch',
      publish: () => 'publishes something, or changes what is published',
      deploy: () => 'changes a running system',
      discard: (names) =>
        names
          ? `discards uncommitted work that is outside the scope or belongs to another run: ${names}`
          : 'may discard uncommitted work outside the scope',
      delete: (names) =>
        names
          ? `deletes uncommitted work that is outside the scope or belongs to another run: ${names}`
          : 'may delete data outside the scope',
    },
    deletesOutside: (names) =>
      names
        ? `deletes outside the repository: ${names}`
        : 'deletes paths that the command does not show, which may lie outside the repository (paths that are ' +
          'written out and in the scope need no approval)',
  },
  zh: {
    blocked: (pattern) =>
      `项目规则 ${pattern} 在任何阶段都禁止此操作，本次没有执行。请不要换一种方式绕过：跳过这一步，或请人工处理。`,
    undoNeedsRequest:
      '`actgate undo` 会改写文件，需要有人许可。请调用 request_command，给出包含 `--yes` 的完整命令并说明理由，获得许可后再运行。',
    undoOnlyOwnRun: (runId) =>
      `你只能撤销自己的运行，申请也不能改变这一点。对应的命令是 \`actgate undo ${runId} --yes\`。` +
      '如需撤销其他运行，请让用户在自己的终端里操作。',
    unreadable: (tool) =>
      `Actgate 无法解读 ${tool} 将要运行的内容，本次没有执行。请改用 Bash 工具运行。` +
      '如果 Bash 做不到，请调用 request_command，原样给出完整命令并说明理由，获得许可后再试。',
    unknown: (part) => `Actgate 无法确认 ${part} 只做读取。`,
    askFor: (field) =>
      `如果确有需要且它不改动任何文件，请调用 request_command，原样给出 ${field} 并说明理由。`,
    awaitsAct: (pattern) => `方案获得 Act 之后，项目规则 ${pattern} 即允许此操作，请先调用 submit_plan。`,
    ruleCouldAllow: (pattern) => `管理员也可以添加项目规则 ${pattern} 来长期放行。`,
    orFollowUp: '如果只是对上一个方案的小补充，调用 follow_up 即可。',
    orPlan: '改动文件则需要先用 submit_plan 提交方案。',
    runApart: (command) =>
      `本次没有执行。${command} 现在可以真实运行，而这条命令的其余部分不可以。请把它单独运行。`,
    runWithoutWrites: '测试和脚本现在就可以在沙箱中运行：请去掉改动项目的部分，并把输出写到 /tmp。',
    needsApproval: (command, what) =>
      `${command} ${what}。这无法撤销，需要有人单独批准，本次没有执行。` +
      '如果确有需要，请调用 request_command，原样给出完整命令并说明理由。请不要换一种方式绕过。',
    afterFailedMove: (folder, command, what) =>
      `目录 ${folder} 不存在。一旦 cd 失败，${command} 就会在原来的目录中执行，在那里它${what}。本次没有执行。` +
      '请改用 && 连接这些命令，让 cd 失败时后面的命令不再执行。',
    takesEverything: (command) =>
      `${command} 会删除整个仓库或整个主目录，其中包括受保护的路径。任何请求都无法放行，本次没有执行。请只写出确实需要删除的路径。`,
    harms: {
      push: (names) => (names ? `会推送到默认分支 ${names}` : '可能推送到默认分支'),
      force_push: (names) =>
        `会覆盖${names ? `默认分支 ${names} ` : '远端'}的历史（对你自己的分支使用 --force-with-lease 则无需批准）`,
      delete_remote_ref: () => '会删除远端的分支或标签',
      rewrite_history: (names) => (names ? `会删除或移动默认分支 ${names}` : '会改写或删除历史'),
      merge: () => '会合并到共享分支',
      publish: () => '会发布内容，或改动已发布的内容',
      deploy: () => '会改动正在运行的系统',
      discard: (names) =>
        names ? `会丢弃范围之外或属于其他运行的未提交内容：${names}` : '可能丢弃范围之外的未提交内容',
      delete: (names) =>
        names ? `会删除范围之外或属于其他运行的未提交内容：${names}` : '可能删除范围之外的数据',
    },
    deletesOutside: (names) =>
      names
        ? `会删除仓库之外的内容：${names}`
        : '要删除的路径无法从命令中看出，可能位于仓库之外（写明且在范围之内的路径无需批准）',
  },
}
