import type { Translation } from '@/lib/i18n/translation'
import type { sandbox as source } from '../../en/server/sandbox'

export const sandbox: Translation<typeof source> = {
  notKept: '[Actgate] 命令在沙箱中运行。它本会改动 {paths}，这些改动均未保留。',
  dropped: '[Actgate] 沙箱没有保留 {paths}。只有 {scratch} 中的文件会保留。',
  backgroundEnded: '[Actgate] 这条命令在后台启动的进程已随沙箱结束。请在同一条命令中启动并使用它。',
  failed: '[Actgate] 命令在没有网络的沙箱中运行。如需网络，请用 request_command 申请。',
  failedReadOnly:
    '[Actgate] 命令在没有网络、工作区只读的沙箱中运行。如需网络或写入，请用 request_command 申请。',
  couldNotStart:
    '[Actgate] 沙箱无法启动，本次没有执行{cause}。请再试一次；仍然失败请告知用户，用户可以运行 `actgate doctor`。',
  outputNotKept: '[Actgate] 无法保留它写入临时目录的内容：{cause}',
  briefing:
    'Act 之前也可以运行代码：测试、检查和脚本会在沙箱中运行，没有网络，也不保留任何改动，直接运行即可。之后还要用的文件请放在 {scratch}。',
  briefingForTool:
    'Act 之前也可以用 Actgate 的 run_in_sandbox 工具运行代码，其中没有网络，也不保留任何改动。之后还要用的文件请放在 {scratch}。',
  useTool: '本次没有执行。目前它只能在沙箱中运行，请把同一条命令交给 Actgate 的 run_in_sandbox 工具。',
  useShell: '请直接用你自己的 shell 工具运行，Actgate 会自动把它放进沙箱。',
  toolDescription:
    '在 Act 之前运行一条 shell 命令，例如测试或脚本。命令在没有网络、不保留任何改动的沙箱中运行，你会得到它的输出和退出码。你自己的 shell 工具被拒绝时使用。',
}
