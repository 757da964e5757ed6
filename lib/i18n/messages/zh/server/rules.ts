import type { Translation } from '@/lib/i18n/translation'
import type { rules as source } from '../../en/server/rules'

export const rules: Translation<typeof source> = {
  needsAct: '任何规则都不能允许提交或会修改文件的程序。这些操作需要 Act，Act 本身就会允许它们。',
  harmlessVariables: '匹配命令时会略去无害的变量，所以这条规则永远不会命中。请去掉变量再写命令。',
  notAToolName: '工具名中没有空格或括号。要指定命令，请添加命令规则，例如 `npm test *`。',
  gatedTool: '{pattern} 是 shell 或文件工具，任何规则都不能整体允许它。请改为给具体命令添加规则。',
  unclosedQuote: '其中有引号没有闭合。',
  toolAsCommand: '这是工具名。请把它添加为工具规则。',
  wrappedInTool: '只写命令本身，不要在外面加工具名和括号：`npm test *`。',
  severalCommands:
    '规则逐条匹配命令，所以含有{operator, select, newline {换行} other { `{operator}` }}的模式永远不会命中。请只写关键的那条命令：`npm test *` 也涵盖 `cd web && npm test`。',
  redirect: '重定向不属于命令，所以永远不会命中。请去掉它。',
  substitution: '规则看到的是 shell 展开变量和替换之后的命令。请在这些位置写 *。',
  ownAdministration: '任何规则都不能允许 Actgate 自身的管理操作或数据访问。',
  overridden: '更严格的规则 `{pattern}`（{effect}）会覆盖它。请先删除或收窄那条规则。',
  startsAnotherCommand: '它会启动另一条命令，需要先为那条命令添加规则：`{pattern}`。',
  wrapper: '匹配命令时会略去包装命令和无害的变量。请写成 `{pattern}`。',
}
