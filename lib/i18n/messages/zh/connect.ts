import type { Translation } from '@/lib/i18n/translation'
import type { connect as source } from '../en/connect'

export const connect: Translation<typeof source> = {
  title: '连接智能体',
  description:
    '这会向终端授予一个属于你的智能体令牌。该令牌可以在一个项目中发起运行、提交方案，但不能批准方案。',
  machineDescription:
    '这会让一台机器以你的身份登录。该机器上的智能体可以在此项目以及你之后在那里连接的其他项目中发起运行、提交方案，但不能批准方案。',
  caution: '只有在你本人刚刚运行了 <code>actgate connect</code> 时才继续。',
  code: '终端中显示的确认码',
  wrongCode: '这不是终端中显示的确认码。',
  used: '此链接已被使用。请重新运行命令以获取新链接。',
  project: '项目',
  choose: '选择项目',
  newProject: '新建项目…',
  projectName: '项目名称',
  language: '与智能体沟通所用的语言',
  tokenName: '令牌名称',
  submit: '连接',
  done: '已连接',
  doneHelp: '请回到终端。现在可以关闭此页面。',
  waiting: '已确认，正在等待终端…',
  gaveUp: '终端已不再等待',
  gaveUpHelp: '它没有取走令牌。请重新运行命令以获取新链接。',
  needsReviewer: '只有审核人或管理员可以连接智能体。',
  noProjects: '还没有项目。请让管理员添加一个，然后刷新此页面。',
  brokenLink: '链接不完整。请从终端复制完整的链接。',
  rules: {
    title: '允许在 Plan 阶段运行测试',
    description:
      '在 {project} 的仓库中找到了以下命令。规则允许智能体在任何阶段运行命令，因此请只选择不会改动源文件的命令。',
    legend: '命令',
    present: '已有规则',
    submit: '添加规则',
    added: '规则已添加。',
    needsAdmin: '只有管理员可以添加规则。请把此页面的链接发给管理员。',
  },
}
