import type { Translation } from '@/lib/i18n/translation'
import type { activity as source } from '../en/activity'

export const activity: Translation<typeof source> = {
  title: '动态',
  description: '智能体在这段时间内开始的运行中做了什么。日期按 UTC 计算。',
  total: '总计',
  people: '按人员',
  projects: '按项目',
  person: '人员',
  project: '项目',
  noOwner: '无负责人',
  none: '这段时间内没有带方案或改动的运行',
  noneHelp: '试试更长的时间范围，或减少筛选条件。',
  figures: {
    runs: '运行',
    completed: '已完成',
    failed: '失败',
    stopped: '已停止',
    files: '文件',
    lines: '行数',
    wait: '等待中位数',
    approvals: '平均批准数',
    drift: '有漂移',
    undone: '已撤销',
  },
  legend: '文件数和行数是各次运行净改动之和。等待时间从提交方案算到进入 Act。平均批准数按已结束的运行计算。',
}
