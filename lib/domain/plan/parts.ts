import { labelOf, wordsOf } from './labels'
import { introducesNoChange } from './no-change'
import { PLAN_PARTS, type PlanPart } from './part-names'

const NAMES: Record<PlanPart, readonly string[]> = {
  requirements: [
    '(?:the |user |core )?(?:requirements?|goals?|objectives?|context|background|problems?|motivation)(?: (?:analysis|statement|summary|description|overview))?',
    '(?:用户|核心|项目|任务)?(?:需求|目标|背景|问题)(?:分析|说明|描述|概述|理解|背景|目标)?',
  ],
  changes: [
    '(?:the |proposed |planned |key |code |file |required |detailed |implementation |summary of |list of )?(?:changes|modifications)(?: (?:required|needed|overview|summary|by file|to make))?',
    '(?:change|modification) (?:plan|list|proposal|details)|proposed (?:change|solution)|technical (?:approach|design|plan|solution)',
    '(?:critical |key )?files (?:to (?:be )?)?(?:modify|modified|change|changed|edit|touch|touched|create|add|update)(?: (?:and |or )?(?:modify|create|change|add|delete)){0,2}',
    '(?:modified|changed) files|what changes|what will change',
    '(?:具体|详细|代码|文件|主要)?(?:修改|改动|变更)(?:方案|内容|计划|清单|列表|范围|点|的?(?:文件|档案)(?:清单|列表)?)',
    '(?:技术|实施|实现|实作|设计|技术实现)方案|方案设计|(?:具体|代码|文件|主要)(?:修改|改动|变更)',
    '(?:涉及|需要?修改|要修改|待修改)的?(?:文件|档案)',
  ],
  impact: [
    '(?:the |potential |expected |change )?impacts?(?: (?:analysis|assessment|scope|on existing (?:features|code|behaviou?r|functionality)))?',
    '(?:affected|impacted) (?:areas?|components|modules|features|files)|areas affected|scope of impact|blast radius',
    '(?:潜在)?影响(?:范围|面)?(?:分析|评估)?|受影响的?(?:范围|模块|功能|文件)|对现有功能的影响',
  ],
  steps: [
    '(?:implementation|execution|action|work) (?:plan|steps|tasks|order)|steps|tasks|task (?:list|breakdown|table|plan)',
    '(?:实施|实现|实作|执行|开发)(?:计划|步骤)|任务(?:清单|列表|分解|拆分|拆解|计划|表)?|步骤',
  ],
  risks: [
    '(?:the |potential |known |key |main )?risks?(?: (?:assessment|analysis|evaluation|management|mitigations?))?',
    '(?:潜在|主要)?风险(?:评估|分析|点|提示|控制|应对|管理)?',
  ],
}
/** What a heading may add to a part's name, as in "Risks and Mitigations". */
const COMPANION_WORDS =
  '(?:mitigations?|rollback|rollbacks|scope|constraints|compatibility|trade ?offs|considerations|assumptions|open questions|edge cases|timeline|non ?goals)(?: (?:plan|strategy|strategies))?|(?:应对|对策|缓解|回滚|回退|规避|预案|注意事项|范围|现状|兼容性|排期|非目标)(?:措施|方案|策略|计划)?'

const PATTERNS = PLAN_PARTS.map((part) => {
  const name = `(?:${NAMES[part].join('|')})`
  return {
    part,
    pattern: new RegExp(`^${name}(?:(?: and | |与|和|及|以及)?(?:${name}|${COMPANION_WORDS})){0,2}$`),
  }
})
const SET_ASIDE =
  /\b(?:rejected|alternatives?|not (?:chosen|planned|included)|future)\b|备选|放弃|未采用|不采用/

/** The part that a heading names, alone ("2. Risks") or before a remark ("Risks: all small"). */
export function partNamedBy(headingText: string): PlanPart | null {
  const label = labelOf(headingText)
  const whole = partCalled(label)
  if (whole) return whole
  const cut = label.search(/[(:—–|【[]| - /)
  if (cut === -1) return null
  const part = partCalled(label.slice(0, cut))
  const remark = label.slice(cut)
  return part === 'changes' && (SET_ASIDE.test(remark) || introducesNoChange(remark)) ? null : part
}

/** Whether a heading is a part's name and nothing more. */
export function isPartName(headingText: string): boolean {
  return partCalled(labelOf(headingText)) !== null
}

function partCalled(label: string): PlanPart | null {
  const words = wordsOf(label)
  return PATTERNS.find(({ pattern }) => pattern.test(words))?.part ?? null
}
