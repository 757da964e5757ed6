import type { Translation } from '@/lib/i18n/translation'
import type { plan as source } from '../../en/server/plan'

export const plan: Translation<typeof source> = {
  labels: {
    requirements: '需求分析',
    changes: '修改方案',
    impact: '影响分析',
    steps: '实施计划',
    risks: '风险评估',
  },
  contents: {
    requirements: '用户的需求和核心问题',
    changes: '每个文件的路径及其改动',
    impact: '对现有功能和文件的影响，或没有影响的原因',
    steps: '各项任务（编号列表）',
    risks: '可能出现的问题和回退办法',
  },
  gaps: {
    absent: '{label}：缺少这一部分。请在 parts.{part} 中或标题“## {label}”之下写出{contents}。',
    empty: '{label}：尚未填写（模板占位符、“待补充”或“无”不算内容）。请写出{contents}。',
    no_table: '{label}：没有包含任务的表格或列表。请写出{contents}。',
    no_paths:
      '{label}：没有列出任何文件，Act 之后也无法修改。请在 parts.changes 中或用反引号写出相对于仓库根目录的路径（如 `src/app.ts`，目录写作 `docs/`）。如果提交了 files 列表，则以该列表为准，且不能为空。',
  },
  guessedPaths:
    '以下路径只是从句子中推测出来的，审核人会看到相应标记：{paths}。请确认或更正：只提交 parts 中的 changes，并列出全部路径。',
  skippedPaths:
    '以下内容看起来像路径，但没有列入范围：{paths}。如果需要修改，请在 parts.changes 中用相对于仓库根目录的路径列出。',
  surplusRows: '只有前 {limit} 行成为任务。其余 {count} 行保留在方案中，但不跟踪进度。',
  slots: {
    title: "'<标题>'",
    requirements: "'<需求和核心问题>'",
    changes: "- `'<相对于仓库根目录的路径>'`：'<改动内容>'",
    impact: "'<对现有功能和文件的影响>'",
    steps: "| 序号 | 任务 |\n| --- | --- |\n| 1 | '<任务>' |",
    risks: "'<可能出现的问题和回退办法>'",
  },
  followUpHeading: '后续改动',
  tooDeep: '方案的嵌套超过了 {limit} 层。',
  tooLarge: '方案超过了 {mebibytes} MiB 的上限。',
}
