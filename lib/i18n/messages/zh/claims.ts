import type { Translation } from '@/lib/i18n/translation'
import type { claims as source } from '../en/claims'

export const claims: Translation<typeof source> = {
  claim: '认领',
  claimFile: '认领 {path}',
  claimAll: '全部认领（{count, number}）',
  claimAsMine: '认领为我的改动',
  confirm: '认领这 {count, number} 处改动？',
  meaning: 'RunTape 将以你的名义记录：这些内容出自你本人，而不是智能体。',
  note: '备注（可选）',
  more: '另有 {count, number} 个',
  showMore: '显示更多（还有 {count, number} 个）',
  done: '已认领 {count, number} 个文件',
  status: { added: '新增', modified: '修改', deleted: '删除', renamed: '重命名', mode: '权限变更' },
  verdict: { approved: '已批准', edited: '批准后改动', claimed: '已认领', unaccounted: '来源不明' },
  drift: {
    label: '漂移',
    title: '未关闭的漂移',
    description: '调用期间发生、但未获许可的改动。内容恢复、被新的 Act 覆盖或由作者认领后即关闭。',
  },
  unattributed: {
    label: '未归属',
    title: '未归属的改动',
    description:
      '发生在两次调用之间，可能是人工修改，不会阻塞运行。认领你自己的改动后，CI 中的检查才能通过。',
  },
  check: {
    title: '分支检查',
    watched: '因为项目只作观察，检查才得以通过。如果强制执行，会有 {count, number} 个文件不通过。',
    passed: '已通过：每个改动的文件都有据可查。',
    failed: '未通过：{count, number} 个文件的内容未经任何 Act 批准。请认领你自己的改动，然后重新运行检查。',
    allClaimed: '未通过的文件均已被认领，请重新运行检查。',
    files: '{count, number} 个改动的文件',
    legend: '已批准：每一行改动都来自 Act。批准后改动：Act 改过这个文件，别人也改过。',
    added: '新增了第 {lines} 行（共 {count, number} 行）',
    removed: '删除了第 {lines} 行（共 {count, number} 行）',
    holdsDrift: '其中还有智能体的漂移，认领时不包括它',
    onlyDrift: '智能体的漂移',
    runs: '运行',
    noRuns: '没有找到这个分支的运行。',
  },
}
