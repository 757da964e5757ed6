import type { Localized } from '@/lib/domain/language'

interface SandboxWords {
  notKept(paths: string): string
  dropped(paths: string, scratch: string): string
  backgroundEnded: string
  failed: string
  failedReadOnly: string
  couldNotStart(cause: string): string
  outputNotKept(cause: string): string
  briefing(scratch: string): string
  briefingForTool(scratch: string): string
  useTool: string
  useShell: string
}

export const SANDBOX_WORDS: Localized<SandboxWords> = {
  en: {
    notKept: (paths) =>
      `[Actgate] This ran in a sandbox. It would have changed ${paths}, and nothing was kept.`,
    dropped: (paths, scratch) =>
      `[Actgate] The sandbox did not keep ${paths}. Only files in ${scratch} last.`,
    backgroundEnded:
      '[Actgate] What this started in the background ended with its sandbox. Start it and use it in one command.',
    failed: '[Actgate] This ran in a sandbox with no network. If it needs one, ask with request_command.',
    failedReadOnly:
      '[Actgate] This ran in a sandbox with no network and a read-only work tree. If it needs either, ask with request_command.',
    couldNotStart: (cause) =>
      `[Actgate] The sandbox could not start, so nothing was run${cause}. Try once more, then tell the user, who can run \`actgate doctor\`.`,
    outputNotKept: (cause) => `[Actgate] Its output in the temporary folder could not be kept: ${cause}`,
    briefing: (scratch) =>
      'You can run code before an Act: tests, linters and scripts run in a sandbox that has no network and keeps no ' +
      `change. Just run the command. Files that you need later go in ${scratch}.`,
    briefingForTool: (scratch) =>
      "You can run code before an Act, with Actgate's run_in_sandbox tool. It has no network and keeps no change. " +
      `Files that you need later go in ${scratch}.`,
    useTool:
      "This was not run. For now it can run only in a sandbox, so give the same command to Actgate's run_in_sandbox tool.",
    useShell: 'Run the command with your own shell tool. Actgate puts it in the sandbox by itself.',
  },
  zh: {
    notKept: (paths) => `[Actgate] 命令在沙箱中运行。它本会改动 ${paths}，这些改动均未保留。`,
    dropped: (paths, scratch) => `[Actgate] 沙箱没有保留 ${paths}。只有 ${scratch} 中的文件会保留。`,
    backgroundEnded: '[Actgate] 这条命令在后台启动的进程已随沙箱结束。请在同一条命令中启动并使用它。',
    failed: '[Actgate] 命令在没有网络的沙箱中运行。如需网络，请用 request_command 申请。',
    failedReadOnly:
      '[Actgate] 命令在没有网络、工作区只读的沙箱中运行。如需网络或写入，请用 request_command 申请。',
    couldNotStart: (cause) =>
      `[Actgate] 沙箱无法启动，本次没有执行${cause}。请再试一次；仍然失败请告知用户，用户可以运行 \`actgate doctor\`。`,
    outputNotKept: (cause) => `[Actgate] 无法保留它写入临时目录的内容：${cause}`,
    briefing: (scratch) =>
      `Act 之前也可以运行代码：测试、检查和脚本会在沙箱中运行，没有网络，也不保留任何改动，直接运行即可。之后还要用的文件请放在 ${scratch}。`,
    briefingForTool: (scratch) =>
      `Act 之前也可以用 Actgate 的 run_in_sandbox 工具运行代码，其中没有网络，也不保留任何改动。之后还要用的文件请放在 ${scratch}。`,
    useTool: '本次没有执行。目前它只能在沙箱中运行，请把同一条命令交给 Actgate 的 run_in_sandbox 工具。',
    useShell: '请直接用你自己的 shell 工具运行，Actgate 会自动把它放进沙箱。',
  },
}
